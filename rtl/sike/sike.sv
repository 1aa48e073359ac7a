// The isogeny accelerator: a field processor for primes 2^e2 * 3^e3 - 1.
// SIKE was broken in 2022. It is here as a workload for big-field hardware, and protects nothing.
module sike
  import field_pkg::*;
  import sike_pkg::*;
#(
    parameter int unsigned Multipliers = 4,
    parameter int unsigned Bits = 751,
    parameter int unsigned Fios = 1,
    parameter int unsigned ClockDivider = 1
) (
    `include "accel_ports.svh"
);
  localparam int unsigned Registers = 256;

  field_processor_regs_pkg::arguments_t arguments;
  accel_pkg::control_t control;
  accel_pkg::progress_t progress;
  logic [63:0] in_data;

  accel_shell #(
      .Identity     (sike_regs_pkg::Identity),
      .Version      (sike_regs_pkg::Version),
      .Params       ({8'(Fios), 8'(Multipliers), 16'(Bits)}),
      .ArgumentCount(sike_regs_pkg::ArgumentCount),
      .WipeSteps    (Registers),
      .ClockDivider (ClockDivider)
  ) u_shell (
      .*,
      .arguments_o(arguments),
      .control_o  (control),
      .in_data_o  (in_data),
      .progress_i (progress)
  );

  logic [Bits-1:0] prime, stored, fetched;
  logic [9:0] prime_bits;
  logic [6:0] iterations;
  access_t access;
  issue_t request, issue;
  tag_t retire;
  logic drained;

  field_commands #(
      .Bits        (Bits),
      .PrimeLowOnes(ZeroDigits * DigitBits),
      .Registers   (Registers),
      .ProgramWords(8192),
      .ScalarBits  (384)
  ) u_commands (
      .clk_i,
      .arguments_i (arguments),
      .control_i   (control),
      .in_data_i   (in_data),
      .progress_o  (progress),
      .prime_o     (prime),
      .prime_bits_o(prime_bits),
      .access_o    (access),
      .element_o   (stored),
      .element_i   (fetched),
      .request_o   (request),
      .issued_i    (issue.valid),
      .drained_i   (drained)
  );

  // A product holds its multiplier for the step that loads it and for its iterations.
  field_interlock #(
      .Registers    (Registers),
      .Multipliers  (Multipliers),
      .AdderLatency (AdderStages),
      .SelectLatency(AdderStages)
  ) u_interlock (
      .clk_i,
      .step_i               (control.step),
      .wipe_i               (control.wipe),
      .multiplier_latency_i (iterations + 7'(1 + AdderStages)),
      .multiplier_interval_i(iterations + 7'd1),
      .request_i            (request),
      .issue_o              (issue),
      .retire_i             (retire),
      .drained_o            (drained)
  );

  sike_datapath #(
      .Bits       (Bits),
      .Registers  (Registers),
      .Multipliers(Multipliers),
      .Fios       (Fios != 0)
  ) u_datapath (
      .clk_i,
      .control_i   (control),
      .prime_i     (prime),
      .prime_bits_i(prime_bits),
      .iterations_o(iterations),
      .issue_i     (issue),
      .retire_o    (retire),
      .access_i    (access),
      .element_i   (stored),
      .element_o   (fetched)
  );
endmodule
