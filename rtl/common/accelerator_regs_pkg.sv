// Generated from rtl/common/accelerator.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package accelerator_regs_pkg;
  localparam logic [15:0] IdOffset = 16'h0000;
  localparam logic [15:0] VersionOffset = 16'h0004;
  localparam logic [15:0] ParamsOffset = 16'h0008;
  localparam logic [15:0] ControlOffset = 16'h000c;
  localparam logic [15:0] StatusOffset = 16'h0010;
  localparam logic [15:0] IrqEnableOffset = 16'h0014;
  localparam logic [15:0] ErrorOffset = 16'h0018;
  localparam logic [15:0] BusyCyclesOffset = 16'h001c;

  typedef enum logic [7:0] {
    ErrorNone = 8'd0,
    ErrorAborted = 8'd1,
    ErrorBadOpcode = 8'd2,
    ErrorBadArgument = 8'd3,
    ErrorBadState = 8'd4
  } error_e;

  typedef struct packed {
    logic [27:0] reserved_4;
    logic acknowledge;
    logic zeroize;
    logic abort;
    logic start;
  } control_reg_t;

  typedef struct packed {
    logic [27:0] reserved_4;
    logic failed;
    logic overrun;
    logic done;
    logic busy;
  } status_reg_t;

  typedef struct packed {
    logic [30:0] reserved_1;
    logic done;
  } irq_enable_reg_t;

  typedef struct packed {
    logic [23:0] reserved_8;
    error_e code;
  } error_reg_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
