// Generated from rtl/reset_controller/reset_controller.rdl by tools/regmap. Do not edit.
// verilator lint_off UNUSEDPARAM
// verilator lint_off SYMRSVDWORD
package reset_controller_regs_pkg;
  localparam logic [31:0] BaseAddress = 32'h05050000;
  localparam logic [15:0] RequestOffset = 16'h0000;
  localparam logic [15:0] CauseOffset = 16'h0004;
  localparam logic [15:0] CountOffset = 16'h0008;
  localparam logic [15:0] ScratchOffset = 16'h000c;

  typedef enum logic [31:0] {
    KeyReset = 32'd184580766
  } key_e;

  typedef enum logic [31:0] {
    CausePowerOn = 32'd0,
    CauseSoftware = 32'd1,
    CauseWatchdog = 32'd2,
    CauseFinisher = 32'd3
  } cause_e;
endpackage
// verilator lint_on UNUSEDPARAM
// verilator lint_on SYMRSVDWORD
