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
endpackage
