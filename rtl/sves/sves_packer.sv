// Joins a group of coefficients in each step into 64-bit words, the top bit first.
module sves_packer
  import sves_pkg::*;
(
    input logic clk_i,
    input logic clear_i,
    input logic step_i,
    input group_t group_i,

    output logic        word_valid_o,  // The step must pass the word on.
    output logic [63:0] word_o
);
  logic [127:0] bits_q;
  logic [6:0] count_q;

  assign word_valid_o = count_q[6];
  assign word_o       = bits_q[127:64];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      bits_q  <= '0;
      count_q <= '0;
    end else if (step_i) begin
      bits_q  <= (word_valid_o ? bits_q << 64 : bits_q) | {group_i, 73'b0} >> count_q[5:0];
      count_q <= 7'(count_q[5:0]) + 7'($bits(group_t));
    end
  end
endmodule
