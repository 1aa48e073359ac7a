// Picks the 2 d distinct indices of a ternary polynomial, looking at one candidate at a time.
// The first d are its +1s.
module sves_picker
  import sves_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input logic [10:0] n_i,
    input logic [ 6:0] d_i,
    input logic [12:0] limit_i,  // A multiple of N. Candidates from here on are passed over.

    input logic        offer_i,
    input logic [15:0] candidate_i,

    output logic        picks_o,    // The candidate is picked, if it is offered.
    output logic [10:0] index_o,
    output logic        negative_o,
    output logic        complete_o
);
  logic [LargeN-1:0] taken_q;
  logic [7:0] count_q;

  // Below 8 N, so three conditional subtractions reduce it.
  always_comb begin : reduce
    logic [12:0] rest;
    rest = candidate_i[12:0];
    for (int shift = 2; shift >= 0; shift--) begin
      if (rest >= 13'(n_i) << shift) rest -= 13'(n_i) << shift;
    end
    index_o = rest[10:0];
  end

  assign complete_o = count_q == {d_i, 1'b0};
  assign negative_o = count_q >= 8'(d_i);
  assign picks_o    = !complete_o && candidate_i < 16'(limit_i) && !taken_q[index_o];

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      taken_q <= '0;
      count_q <= '0;
    end else if (offer_i && picks_o) begin
      taken_q[index_o] <= 1'b1;
      count_q <= count_q + 8'd1;
    end
  end
endmodule
