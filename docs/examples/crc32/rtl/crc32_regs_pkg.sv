// Generated from crc32.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package crc32_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h040f0000;
  localparam int unsigned InterruptSource = 79;
  localparam logic [31:0] Identity = 32'h32335243;
  localparam logic [31:0] Version = 32'd1;
  localparam int unsigned ArgumentCount = 2;

  typedef enum logic [7:0] {
    ErrorNone = 8'd0,
    ErrorAborted = 8'd1,
    ErrorBadOpcode = 8'd2,
    ErrorBadArgument = 8'd3,
    ErrorBadState = 8'd4
  } error_e;

  typedef enum logic [31:0] {
    OpcodeChecksum = 32'd0
  } opcode_e;

  typedef struct packed {
    logic [31:0] length;
    opcode_e opcode;
  } arguments_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
