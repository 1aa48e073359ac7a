// Generated from rtl/bignum/bignum.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package bignum_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h040b0000;
  localparam int unsigned InterruptSource = 75;
  localparam logic [31:0] Identity = 32'h4e474942;
  localparam logic [31:0] Version = 32'd1;
  localparam int unsigned ArgumentCount = 5;

  typedef enum logic [7:0] {
    ErrorNone = 8'd0,
    ErrorAborted = 8'd1,
    ErrorBadOpcode = 8'd2,
    ErrorBadArgument = 8'd3,
    ErrorBadState = 8'd4,
    ErrorModulusTooLong = 8'd16,
    ErrorModulusEven = 8'd17,
    ErrorModulusTopWordZero = 8'd18,
    ErrorOperandTooLong = 8'd19,
    ErrorOperandNotBelowModulus = 8'd20
  } error_e;

  typedef enum logic [31:0] {
    OpcodeSetModulus = 32'd0,
    OpcodeLoad = 32'd1,
    OpcodeStore = 32'd2,
    OpcodeAdd = 32'd3,
    OpcodeSubtract = 32'd4,
    OpcodeMultiply = 32'd5
  } opcode_e;

  typedef struct packed {
    logic [31:0] words;
    logic [31:0] b;
    logic [31:0] a;
    logic [31:0] destination;
    opcode_e opcode;
  } arguments_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
