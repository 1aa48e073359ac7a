// Generated from rtl/watchdog/watchdog.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package watchdog_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h05040000;
  localparam int unsigned InterruptSource = 84;
  localparam logic [15:0] ControlOffset = 16'h0000;
  localparam logic [15:0] TimeoutOffset = 16'h0004;
  localparam logic [15:0] WarningOffset = 16'h0008;
  localparam logic [15:0] FeedOffset = 16'h000c;
  localparam logic [15:0] RemainingOffset = 16'h0010;

  typedef enum logic [31:0] {
    KeyFeed = 32'd1611526157
  } key_e;

  typedef struct packed {
    logic [29:0] reserved_2;
    logic lock;
    logic enable;
  } control_reg_t;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
