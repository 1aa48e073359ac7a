// Cuts 64-bit words into fields, the top bit first: one field in each step while there are bits.
module sves_unpacker (
    input logic clk_i,
    input logic clear_i,
    input logic step_i,
    input logic [5:0] width_i,  // Up to 55.

    input  logic        word_valid_i,
    input  logic [63:0] word_i,
    output logic        word_taken_o,

    output logic        field_valid_o,
    output logic [54:0] field_o         // From the top. Bits that have not come read as 0.
);
  logic [63:0] rest_q;
  logic [5:0] count_q;
  logic [127:0] bits;

  assign word_taken_o  = word_valid_i && count_q < width_i;
  assign field_valid_o = word_valid_i || count_q >= width_i;
  assign bits          = {rest_q, 64'b0} | (word_taken_o ? {word_i, 64'b0} >> count_q : '0);
  assign field_o       = bits[127-:55];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      rest_q  <= '0;
      count_q <= '0;
    end else if (step_i && field_valid_o) begin
      rest_q  <= 64'(bits << width_i >> 64);
      count_q <= count_q - width_i;  // A word adds 64, which wraps.
    end
  end
endmodule
