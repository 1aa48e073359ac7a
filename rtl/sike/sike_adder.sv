// The pipelined modular adder. Every result passes through it: a sum, a difference, the choice of
// a conditional swap, or the two halves of a product. Each stage has one addition at most.
//
// x + y must be below 2p, and x - y above -p. The result is there two steps after its addends.
module sike_adder
  import field_pkg::*;
  import sike_pkg::*;
#(
    parameter int unsigned Bits = 751
) (
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,

    input logic [Bits-1:0] prime_i,

    input tag_t          tag_i,
    input logic          subtract_i,
    input logic [Bits:0] x_i,
    input logic [Bits:0] y_i,

    output tag_t            tag_o,
    output logic [Bits-1:0] result_o
);
  tag_t add_tag_q;
  logic add_subtract_q, subtracted_q;
  logic [Bits:0] x_q, y_q, sum_q;

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      {add_tag_q, add_subtract_q, tag_o, subtracted_q} <= '0;
      x_q                                              <= '0;
      y_q                                              <= '0;
      sum_q                                            <= '0;
    end else if (step_i) begin
      add_tag_q <= tag_i;
      if (tag_i.valid) begin
        add_subtract_q <= subtract_i;
        x_q            <= x_i;
        y_q            <= subtract_i ? ~y_i : y_i;
      end

      tag_o <= add_tag_q;
      if (add_tag_q.valid) begin
        subtracted_q <= add_subtract_q;
        sum_q        <= (Bits + 1)'(wide_sum(wide_t'(x_q), wide_t'(y_q), add_subtract_q));
      end
    end
  end

  // Both a difference and a sum less p lie between -p and p, so the top bit is their sign.
  // As p is odd, -p is its complement with the lowest bit set.
  logic [Bits:0] correction, corrected;

  assign correction = subtracted_q ? {1'b0, prime_i} : ~{1'b0, prime_i} | (Bits + 1)'(1);
  assign corrected  = (Bits + 1)'(wide_sum(wide_t'(sum_q), wide_t'(correction), 1'b0));
  assign result_o   = (subtracted_q ? sum_q[Bits] : !corrected[Bits]) ? corrected[Bits-1:0] : sum_q[Bits-1:0];
endmodule
