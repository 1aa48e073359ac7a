// The RSA co-processor: the core inside the common shell.
module bignum
  import bignum_regs_pkg::*;
#(
    parameter int unsigned Registers = 32,  // 8, 16 or 32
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
      .Params       (Registers),
      .ArgumentCount(ArgumentCount),
      .WipeSteps    (Registers * bignum_pkg::MaxWords),
      .ClockDivider (ClockDivider)
  ) u_shell (
      .*,
      .arguments_o(arguments),
      .control_o  (control),
      .in_data_o  (in_data),
      .progress_i (progress)
  );

  bignum_core #(
      .Registers(Registers)
  ) u_core (
      .clk_i,
      .arguments_i(arguments),
      .control_i  (control),
      .in_data_i  (in_data),
      .progress_o (progress)
  );
endmodule
