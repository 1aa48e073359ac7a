// Restoring division of a signed sum, four bits to a stage. One result a step, 14 steps late,
// whatever the values.
module polymul_divider
  import polymul_pkg::*;
(
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,

    input logic [16:0] divisor_i,  // 1 to 65536.

    input logic valid_i,
    input logic last_i,
    input sum_t dividend_i,

    output logic         valid_o,
    output logic         last_o,
    output coefficient_t remainder_o,  // From 0 to divisor - 1, also for a negative dividend.
    output coefficient_t quotient_o    // Of a dividend from 0 to 65535.
);
  localparam int unsigned StageBits = 4;
  localparam int unsigned Stages = SumBits / StageBits;

  // Bits of the dividend leave at the top of `digits` as those of the quotient enter below.
  typedef struct packed {
    coefficient_t       remainder;
    logic [SumBits-1:0] digits;
  } division_t;

  function automatic division_t advance(division_t division, logic [16:0] divisor);
    for (int i = 0; i < StageBits; i++) begin
      logic [16:0] partial = {division.remainder, division.digits[SumBits-1]};
      logic goes = partial >= divisor;
      division.remainder = 16'(goes ? partial - divisor : partial);
      division.digits = {division.digits[SumBits-2:0], goes};
    end
    return division;
  endfunction

  division_t stage_q[Stages+1];
  logic [Stages:0] valid_q, last_q, negative_q;

  // For x < 0, x mod q = q - 1 - (~x mod q).
  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      for (int i = 0; i <= Stages; i++) stage_q[i] <= '0;
      {valid_o, valid_q} <= '0;
      {last_o, last_q} <= '0;
      negative_q <= '0;
      remainder_o <= '0;
      quotient_o <= '0;
    end else if (step_i) begin
      {valid_o, valid_q} <= {valid_q, valid_i};
      {last_o, last_q} <= {last_q, last_i};
      negative_q <= {negative_q[Stages-1:0], dividend_i[SumBits-1]};
      if (valid_i) stage_q[0] <= {16'd0, dividend_i[SumBits-1] ? ~dividend_i : dividend_i};
      for (int i = 0; i < Stages; i++) begin
        if (valid_q[i]) stage_q[i+1] <= advance(stage_q[i], divisor_i);
      end
      remainder_o <= negative_q[Stages] ? divisor_i[15:0] + ~stage_q[Stages].remainder
                                        : stage_q[Stages].remainder;
      quotient_o <= stage_q[Stages].digits[15:0];
    end
  end
endmodule
