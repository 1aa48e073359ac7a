// The instruction set of the field processors, and what passes between control and datapath.
// verilator lint_off UNUSEDPARAM
package field_pkg;
  localparam int unsigned InstructionBits = 48;
  localparam int unsigned MaxCallDepth = 4;
  localparam int unsigned RunLengthBits = 20;

  // Registers with the top bit set are the point queue, and are relative to a window.
  typedef logic [7:0] register_t;

  typedef enum logic [3:0] {
    OpAdd = 4'd1,
    OpSubtract = 4'd2,
    OpMultiply = 4'd3,
    OpSelect = 4'd4,
    OpNextBit = 4'd5,
    OpCall = 4'd6,
    OpReturn = 4'd7
  } op_e;

  typedef struct packed {
    logic [15:0] unused_high;
    register_t   b;
    register_t   a;
    register_t   result;
    logic [1:0]  unused_low;
    logic        shared;       // The result goes to both clusters.
    logic        cluster;
    op_e         op;
  } arithmetic_t;

  typedef struct packed {
    logic [15:0] count;
    logic [15:0] target;
    logic [7:0]  offset;
    logic [3:0]  stride;
    op_e         op;
  } call_t;

  // An operation on its way to a unit.
  typedef struct packed {
    logic       valid;
    op_e        op;
    logic       cluster;
    logic       shared;
    logic [2:0] unit;
    logic       swap;     // A select takes b.
    register_t  result;
    register_t  a;
    register_t  b;
  } issue_t;

  // Where a result goes. It travels with the operation.
  typedef struct packed {
    logic      valid;
    logic      shared;
    register_t address;
  } tag_t;

  // What the commands ask of the datapath while no program runs.
  typedef struct packed {
    logic      new_prime;  // The prime changes at this step.
    logic      preparing;  // High for at least 64 steps after that.
    logic      store;      // Take the element, and write it in the next Transfer steps.
    logic      fetch;      // Show the register Transfer + 1 steps later.
    register_t address;
  } access_t;

  function automatic logic is_arithmetic(op_e op);
    return op inside {OpAdd, OpSubtract, OpMultiply, OpSelect};
  endfunction
endpackage
// verilator lint_on UNUSEDPARAM
