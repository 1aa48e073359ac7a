// Generated from rtl/matmul/matmul.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package matmul_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h04060000;
  localparam int unsigned InterruptSource = 70;
  localparam logic [31:0] Identity = 32'h4d54414d;
  localparam logic [31:0] Version = 32'd1;
  localparam int unsigned ArgumentCount = 4;

  typedef enum logic [7:0] {
    ErrorNone = 8'd0,
    ErrorAborted = 8'd1,
    ErrorBadOpcode = 8'd2,
    ErrorBadArgument = 8'd3,
    ErrorBadState = 8'd4
  } error_e;

  typedef enum logic [31:0] {
    OpcodeLoad = 32'd0,
    OpcodeRight = 32'd1,
    OpcodeLeft = 32'd2,
    OpcodeSample = 32'd3
  } opcode_e;

  typedef enum logic [31:0] {
    NoiseFrodo640 = 32'd0,
    NoiseFrodo976 = 32'd1,
    NoiseFrodo1344 = 32'd2
  } noise_e;

  typedef struct packed {
    noise_e noise;
    logic [31:0] columns;
    logic [31:0] rows;
    opcode_e opcode;
  } arguments_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
