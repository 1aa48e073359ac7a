// Generated from rtl/field_processor/field_processor.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package field_processor_regs_pkg;
  localparam logic [31:0] Identity = 32'h00000000;
  localparam logic [31:0] Version = 32'd0;
  localparam int unsigned ArgumentCount = 3;

  typedef enum logic [7:0] {
    ErrorNone = 8'd0,
    ErrorAborted = 8'd1,
    ErrorBadOpcode = 8'd2,
    ErrorBadArgument = 8'd3,
    ErrorBadState = 8'd4,
    ErrorBadPrime = 8'd16,
    ErrorBadElement = 8'd17,
    ErrorIllegalInstruction = 8'd18,
    ErrorTooDeep = 8'd19,
    ErrorTooLong = 8'd20
  } error_e;

  typedef enum logic [31:0] {
    OpcodePrime = 32'd0,
    OpcodeMicrocode = 32'd1,
    OpcodeScalar = 32'd2,
    OpcodeWrite = 32'd3,
    OpcodeRead = 32'd4,
    OpcodeRun = 32'd5
  } opcode_e;

  typedef struct packed {
    logic [31:0] length;
    logic [31:0] address;
    opcode_e opcode;
  } arguments_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
