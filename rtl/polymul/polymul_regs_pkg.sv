// Generated from rtl/polymul/polymul.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package polymul_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h04050000;
  localparam int unsigned InterruptSource = 69;
  localparam logic [31:0] Identity = 32'h4c554d50;
  localparam logic [31:0] Version = 32'd1;
  localparam int unsigned ArgumentCount = 23;

  typedef enum logic [7:0] {
    ErrorNone = 8'd0,
    ErrorAborted = 8'd1,
    ErrorBadOpcode = 8'd2,
    ErrorBadArgument = 8'd3,
    ErrorBadState = 8'd4,
    ErrorOutOfRange = 8'd16,
    ErrorOverlap = 8'd17
  } error_e;

  typedef enum logic [31:0] {
    OpcodeLoad = 32'd0,
    OpcodeStore = 32'd1,
    OpcodeCombine = 32'd2,
    OpcodeSpread = 32'd3,
    OpcodeMultiply = 32'd4,
    OpcodeScatter = 32'd5
  } opcode_e;

  typedef enum logic [31:0] {
    FormatPlain = 32'd0,
    FormatTrits = 32'd1,
    FormatBinomial = 32'd2
  } format_e;

  typedef enum logic [31:0] {
    RingNegacyclic = 32'd0,
    RingCyclic = 32'd1,
    RingTrinomial = 32'd2
  } ring_e;

  typedef struct packed {
    logic [31:0] resume;
    logic [31:0] weight;
    logic [31:0] divisor;
    logic [31:0] draws;
    logic [31:0] terms;
    logic [31:0] degree;
    ring_e ring;
    logic [31:0] operand;
    logic [31:0] shift;
    logic [31:0] bias;
    logic [31:0] gain;
    logic [31:0] width;
    format_e format;
    logic [31:0] addend;
    logic [31:0] add;
    logic [31:0] offset;
    logic [31:0] scale;
    logic [31:0] source_modulus;
    logic [31:0] source;
    logic [31:0] destination;
    logic [31:0] count;
    logic [31:0] modulus;
    opcode_e opcode;
  } arguments_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
