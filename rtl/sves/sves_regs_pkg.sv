// Generated from rtl/sves/sves.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package sves_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h04080000;
  localparam int unsigned InterruptSource = 72;
  localparam logic [31:0] Identity = 32'h53455653;
  localparam logic [31:0] Version = 32'd1;
  localparam int unsigned ArgumentCount = 3;

  typedef enum logic [7:0] {
    ErrorNone = 8'd0,
    ErrorAborted = 8'd1,
    ErrorBadOpcode = 8'd2,
    ErrorBadArgument = 8'd3,
    ErrorBadState = 8'd4,
    ErrorRejected = 8'd16,
    ErrorLowWeight = 8'd17,
    ErrorTooFewHashes = 8'd18
  } error_e;

  typedef enum logic [31:0] {
    OpcodeLoadPublicKey = 32'd0,
    OpcodeLoadPrivateKey = 32'd1,
    OpcodeEncrypt = 32'd2,
    OpcodeDecrypt = 32'd3
  } opcode_e;

  typedef enum logic [31:0] {
    ParameterSetEes1087ep1 = 32'd0,
    ParameterSetEes1499ep1 = 32'd1
  } parameter_set_e;

  typedef struct packed {
    logic [31:0] length;
    parameter_set_e parameter_set;
    opcode_e opcode;
  } arguments_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
