// FrodoKEM's matrix products and noise: the core inside the common shell.
module matmul
  import matmul_regs_pkg::*;
#(
    parameter int unsigned MaxDimension = 1344,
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
      .Params       (MaxDimension),
      .ArgumentCount(ArgumentCount),
      .WipeSteps    (MaxDimension / 4),
      .ClockDivider (ClockDivider)
  ) u_shell (
      .*,
      .arguments_o(arguments),
      .control_o  (control),
      .in_data_o  (in_data),
      .progress_i (progress)
  );

  matmul_core #(
      .MaxDimension(MaxDimension)
  ) u_core (
      .clk_i,
      .arguments_i(arguments),
      .control_i  (control),
      .in_data_i  (in_data),
      .progress_o (progress)
  );
endmodule
