// Polynomial arithmetic: the pipeline inside the common shell.
module polymul
  import polymul_regs_pkg::*;
#(
    parameter int unsigned Multipliers = 256,
    parameter int unsigned Capacity = 8192,
    parameter int unsigned ClockDivider = 1
) (
    `include "accel_ports.svh"
);
  arguments_t arguments;
  accel_pkg::control_t control;
  accel_pkg::progress_t progress;
  logic [63:0] in_data;

  accel_shell #(
      .Identity     (Identity),
      .Version      (Version),
      .Params       ({16'(Capacity), 16'(Multipliers)}),
      .ArgumentCount(ArgumentCount),
      .WipeSteps    (Capacity / polymul_pkg::RowCoefficients),
      .ClockDivider (ClockDivider)
  ) u_shell (
      .*,
      .arguments_o(arguments),
      .control_o  (control),
      .in_data_o  (in_data),
      .progress_i (progress)
  );

  polymul_core #(
      .Multipliers(Multipliers),
      .Capacity   (Capacity)
  ) u_core (
      .clk_i,
      .arguments_i(arguments),
      .control_i  (control),
      .in_data_i  (in_data),
      .progress_o (progress)
  );
endmodule
