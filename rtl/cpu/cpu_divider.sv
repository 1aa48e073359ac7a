// div, divu, rem and remu, by restoring division of the magnitudes.
//
// start_i is followed by 32 cycles of step_i, whatever the operands. The result is there after
// the last. Division by zero needs no case of its own: every trial subtraction succeeds.
module cpu_divider
  import cpu_pkg::*;
(
    input logic clk_i,

    input logic        start_i,
    input logic        step_i,
    input logic  [1:0] funct3_i,
    input word_t       a_i,
    input word_t       b_i,

    output word_t result_o
);
  word_t remainder_q, quotient_q, divisor_q;  // The dividend leaves quotient_q at the top.
  logic wants_remainder_q, negate_q;
  logic a_negative, b_negative;
  logic [32:0] shifted;
  logic fits;
  word_t magnitude;

  assign a_negative = !funct3_i[0] && a_i[31];
  assign b_negative = !funct3_i[0] && b_i[31];
  assign shifted    = {remainder_q, quotient_q[31]};
  assign fits       = shifted >= 33'(divisor_q);

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      remainder_q       <= '0;
      quotient_q        <= a_negative ? -a_i : a_i;
      divisor_q         <= b_negative ? -b_i : b_i;
      wants_remainder_q <= funct3_i[1];
      negate_q          <= funct3_i[1] ? a_negative : a_negative != b_negative && b_i != '0;
    end else if (step_i) begin
      remainder_q <= fits ? shifted[31:0] - divisor_q : shifted[31:0];
      quotient_q  <= {quotient_q[30:0], fits};
    end
  end

  assign magnitude = wants_remainder_q ? remainder_q : quotient_q;
  assign result_o  = negate_q ? -magnitude : magnitude;
endmodule
