package sike_pkg;
  localparam int unsigned DigitBits = 24;

  // p + 1 = 2^e2 * 3^e3 with e2 >= 216, so this many of its digits are zero, and -1/p = 1.
  localparam int unsigned ZeroDigits = 9;

  // Read the registers, choose the addends, add, and correct by p.
  localparam int unsigned AdderStages = 4;

  typedef logic [DigitBits-1:0] digit_t;

  // Two products of digits, a digit and a carry fit in this.
  typedef struct packed {
    logic [DigitBits:0] carry;
    digit_t             digit;
  } column_t;

  localparam int unsigned Limbs = 25;  // Enough for a sum of the longest elements.
  typedef logic [Limbs-1:0][31:0] wide_t;

  // With carry lookahead: no carry ripples further than one limb, or once along the limbs.
  function automatic wide_t wide_sum(wide_t x, wide_t y, logic carry);
    wide_t sum;
    logic [Limbs-1:0] generates, propagates, carries;
    for (int unsigned i = 0; i < Limbs; i++) begin
      {generates[i], sum[i]} = 33'(x[i]) + 33'(y[i]);
      propagates[i] = &(x[i] ^ y[i]);
    end
    carries = ((generates | propagates) + generates + Limbs'(carry)) ^ propagates;
    for (int unsigned i = 0; i < Limbs; i++) sum[i] += 32'(carries[i]);
    return sum;
  endfunction
endpackage
