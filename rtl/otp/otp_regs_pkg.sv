// Generated from rtl/otp/otp.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package otp_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h05030000;
  localparam int unsigned InterruptSource = 83;
  localparam logic [15:0] CommandOffset = 16'h0000;
  localparam logic [15:0] StatusOffset = 16'h0004;
  localparam logic [15:0] IrqEnableOffset = 16'h0008;
  localparam logic [15:0] AddressOffset = 16'h000c;
  localparam logic [15:0] DataOffset = 16'h0010;
  localparam logic [15:0] SizeOffset = 16'h0014;
  localparam logic [15:0] LocksOffset = 16'h0018;
  localparam logic [15:0] HiddenOffset = 16'h001c;

  typedef enum logic [31:0] {
    OperationProgram = 32'd1,
    OperationErase = 32'd2,
    OperationAcknowledge = 32'd3
  } operation_e;

  typedef enum logic [2:0] {
    ErrorNone = 3'd0,
    ErrorBadCommand = 3'd1,
    ErrorBadAddress = 3'd2,
    ErrorLocked = 3'd3,
    ErrorOverrun = 3'd4
  } error_e;

  typedef struct packed {
    logic [24:0] reserved_7;
    error_e error;
    logic [1:0] reserved_2;
    logic done;
    logic busy;
  } status_reg_t;

  typedef struct packed {
    logic [30:0] reserved_1;
    logic done;
  } irq_enable_reg_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
