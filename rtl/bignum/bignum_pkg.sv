package bignum_pkg;
  localparam int unsigned MaxBits = 2200;
  localparam int unsigned MaxWords = (MaxBits + 31) / 32;

  typedef logic [31:0] word_t;
  typedef logic [$clog2(MaxWords)-1:0] index_t;

  // Each phase works on one word in one step. t is the working number.
  typedef enum logic [3:0] {
    Idle,
    TakeModulus,
    Invert,       // One bit of -1 / N mod 2^32.
    TakeOperand,  // t = the input, compared with N.
    Give,
    Sum,          // t = a + b, compared with N, or t = a - b.
    Product,      // t[j] + a[j] b[i]
    Quotient,     // The m that makes the lowest word 0.
    Reduction,    // t[j - 1] = ... + m N[j]
    TopWord,      // The carries of a round.
    Compare,
    WriteBack     // destination = t, with N taken off or added if need be.
  } phase_e;
endpackage
