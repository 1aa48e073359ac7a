// a + b or a - b mod p, for a, b < p < 2^128, a digit each step. One stage forms the sum, and the
// next corrects it by p. The result is there 4 steps after the start, and so is the next start.
module hecc_adder
  import hecc_pkg::*;
(
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,

    input element_t prime_i,

    input  field_pkg::tag_t start_i,
    input  logic            subtract_i,
    input  element_t        a_i,
    input  element_t        b_i,
    output result_t         result_o
);
  typedef logic [DigitBits:0] digit_sum_t;

  function automatic digit_sum_t add_digits(digit_t x, digit_t y, logic subtract, logic carry);
    return {1'b0, x} + {1'b0, y ^ {DigitBits{subtract}}} + digit_sum_t'(carry);
  endfunction

  field_pkg::tag_t tag_q;
  logic subtract_q, sum_carry_q, corrected_carry_q;
  logic [1:0] digit_q;  // The one in the second stage.
  digit_t [Digits-2:0] a_q, b_q, corrected_q;
  element_t sum_q;  // The newest digit is on top.

  digit_sum_t sum, corrected;
  logic needs_correction;

  assign sum = start_i.valid ? add_digits(a_i[0], b_i[0], subtract_i, subtract_i) :
                               add_digits(a_q[0], b_q[0], subtract_q, sum_carry_q);
  assign corrected = add_digits(sum_q[Digits-1], prime_i[digit_q], !subtract_q, corrected_carry_q);

  // An element has bits to spare, so its top bit is a sign.
  assign needs_correction = subtract_q ? sum_q[Digits-1][DigitBits-1] : !corrected[DigitBits-1];

  always_comb begin
    result_o = '0;
    if (tag_q.valid && &digit_q) begin
      result_o.tag   = tag_q;
      result_o.value = needs_correction ? {digit_t'(corrected), corrected_q} : sum_q;
    end
  end

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      {tag_q, subtract_q, sum_carry_q, corrected_carry_q, digit_q} <= '0;
      {a_q, b_q, corrected_q, sum_q}                               <= '0;
    end else if (step_i && (start_i.valid || tag_q.valid)) begin
      {sum_carry_q, sum_q}             <= {sum, sum_q[Digits-1:1]};
      {corrected_carry_q, corrected_q} <= {corrected, corrected_q[Digits-2:1]};
      a_q                              <= a_q >> DigitBits;
      b_q                              <= b_q >> DigitBits;
      digit_q                          <= digit_q + 2'd1;
      if (&digit_q) tag_q <= '0;

      if (start_i.valid) begin
        tag_q             <= start_i;
        subtract_q        <= subtract_i;
        corrected_carry_q <= !subtract_i;
        a_q               <= a_i[Digits-1:1];
        b_q               <= b_i[Digits-1:1];
        digit_q           <= '0;
      end
    end
  end
endmodule
