// A constant-time sort: the merger inside the common shell.
module sort
  import sort_regs_pkg::*;
#(
    parameter int unsigned Capacity = 1024,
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
      .Params       (Capacity),
      .ArgumentCount(ArgumentCount),
      .WipeSteps    (Capacity),
      .ClockDivider (ClockDivider)
  ) u_shell (
      .*,
      .arguments_o(arguments),
      .control_o  (control),
      .in_data_o  (in_data),
      .progress_i (progress)
  );

  sort_core #(
      .Capacity(Capacity)
  ) u_core (
      .clk_i,
      .arguments_i(arguments),
      .control_i  (control),
      .in_data_i  (in_data),
      .progress_o (progress)
  );
endmodule
