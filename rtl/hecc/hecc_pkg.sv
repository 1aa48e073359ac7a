// Whatever the width of the data memory, the units compute on four digits of 34 bits.
package hecc_pkg;
  localparam int unsigned PrimeBits = 128;
  localparam int unsigned DigitBits = 34;
  localparam int unsigned Digits = 4;
  localparam int unsigned ElementBits = Digits * DigitBits;

  // A product goes round the three stages of a multiplier this many times.
  localparam int unsigned Threads = 3;
  localparam int unsigned Rounds = Digits * (1 + Digits) + 1;

  typedef logic [DigitBits-1:0] digit_t;
  typedef logic [Digits-1:0][DigitBits-1:0] element_t;

  // All zero unless the tag is valid, so that results merge by OR.
  typedef struct packed {
    field_pkg::tag_t tag;
    element_t        value;
  } result_t;
endpackage
