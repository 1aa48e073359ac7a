// Generated from rtl/trng/trng.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package trng_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h05010000;
  localparam int unsigned InterruptSource = 81;
  localparam logic [15:0] ControlOffset = 16'h0000;
  localparam logic [15:0] StatusOffset = 16'h0004;
  localparam logic [15:0] IrqEnableOffset = 16'h0008;
  localparam logic [15:0] DataOffset = 16'h000c;
  localparam logic [15:0] SeedOffset = 16'h0010;

  typedef struct packed {
    logic [30:0] reserved_1;
    logic enable;
  } control_reg_t;

  typedef struct packed {
    logic [21:0] reserved_10;
    logic proportion_alarm;
    logic repetition_alarm;
    logic [2:0] reserved_5;
    logic [4:0] words;
  } status_reg_t;

  typedef struct packed {
    logic [29:0] reserved_2;
    logic alarm;
    logic full;
  } irq_enable_reg_t;

  typedef struct packed {
    logic [1:0] state;
    logic [13:0] reserved_16;
    logic [15:0] entropy;
  } seed_reg_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
