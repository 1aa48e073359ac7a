// The types that pass between the parts of polymul.
package polymul_pkg;
  // At most 2^14 products of 17 by 16 bits, and a sign.
  localparam int unsigned SumBits = 48;
  // The memory is wiped a row at a time.
  localparam int unsigned RowCoefficients = 16;

  typedef logic [15:0] coefficient_t;
  typedef logic [14:0] index_t;  // An address or a count, up to 2^14.
  typedef logic signed [SumBits-1:0] sum_t;
  typedef logic signed [17:0] entry_t;  // Of the Toeplitz matrix: a, -a or a + a'.

  // What the sequencer asks of one step. It travels down the pipeline beside its data.
  typedef struct packed {
    logic emits;        // A coefficient of the result, or a draw, goes to the divider.
    logic first;        // It is the first to be emitted, or the first product of a sum.
    logic last;         // It is the last to be emitted.
    logic slides;       // The window takes an entry.
    logic accumulates;  // The lanes multiply their entries by a coefficient, and add.
    logic wrapped;      // The entry lies above the diagonal.
    logic top_rows;     // Lane 0 has the constant term.
  } token_t;
endpackage
