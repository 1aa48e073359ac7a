// The Kummer accelerator: a field processor for any odd modulus of up to 128 bits.
module hecc
  import field_pkg::*;
  import hecc_pkg::*;
#(
    parameter int unsigned Width = 136,  // 34, 68 or 136.
    parameter int unsigned Multipliers = 2,
    parameter int unsigned Adders = 2,
    parameter int unsigned Clusters = 1,
    parameter int unsigned ClockDivider = 1
) (
    `include "accel_ports.svh"
);
  localparam int unsigned Registers = 64;
  localparam int unsigned Transfer = ElementBits / Width;

  // The words of the operands, a step for the memory to answer, and two to write a word back.
  localparam int unsigned Access = Transfer + 3;

  field_processor_regs_pkg::arguments_t arguments;
  accel_pkg::control_t control;
  accel_pkg::progress_t progress;
  logic [63:0] in_data;

  accel_shell #(
      .Identity     (hecc_regs_pkg::Identity),
      .Version      (hecc_regs_pkg::Version),
      .Params       ({8'(Clusters), 8'(Adders), 8'(Multipliers), 8'(Width)}),
      .ArgumentCount(hecc_regs_pkg::ArgumentCount),
      .WipeSteps    (Registers * Transfer),
      .ClockDivider (ClockDivider)
  ) u_shell (
      .*,
      .arguments_o(arguments),
      .control_o  (control),
      .in_data_o  (in_data),
      .progress_i (progress)
  );

  logic [PrimeBits-1:0] prime, stored;
  logic [9:0] unused_prime_bits;
  access_t access;
  issue_t request, issue;
  logic drained;
  tag_t [Clusters-1:0] retire;
  element_t fetched[Clusters];
  result_t results[Clusters];

  field_commands #(
      .Bits           (PrimeBits),
      .PrimeLowOnes   (1),
      .Registers      (Registers),
      .ProgramWords   (512),
      .Clusters       (Clusters),
      .Transfer       (Transfer),
      .ScalarBits     (256),
      .ScalarHighFirst(1'b1)
  ) u_commands (
      .clk_i,
      .arguments_i (arguments),
      .control_i   (control),
      .in_data_i   (in_data),
      .progress_o  (progress),
      .prime_o     (prime),
      .prime_bits_o(unused_prime_bits),
      .access_o    (access),
      .element_o   (stored),
      .element_i   (PrimeBits'(fetched[0])),
      .request_o   (request),
      .issued_i    (issue.valid),
      .drained_i   (drained)
  );

  field_interlock #(
      .Registers    (Registers),
      .Clusters     (Clusters),
      .Transfer     (Transfer),
      .Multipliers  (Multipliers),
      .Threads      (Threads),
      .Adders       (Adders),
      .AdderLatency (Access + Digits),
      .AdderInterval(Digits),
      .SelectLatency(Access)
  ) u_interlock (
      .clk_i,
      .step_i               (control.step),
      .wipe_i               (control.wipe),
      .multiplier_latency_i (7'(Access + 1 + Rounds * Threads)),
      .multiplier_interval_i(7'(Rounds * Threads)),
      .request_i            (request),
      .issue_o              (issue),
      .retire_i             (retire),
      .drained_o            (drained)
  );

  // -1/p mod 2^34, a bit each step: each bit is the one that makes 1 + inverse * p even there.
  digit_t negated_inverse_q, residue_q;
  logic [5:0] inverse_bits_q;

  always_ff @(posedge clk_i) begin
    if (control.wipe || (control.step && access.new_prime)) begin
      negated_inverse_q <= '0;
      residue_q         <= digit_t'(1);
      inverse_bits_q    <= '0;
    end else if (control.step && access.preparing && inverse_bits_q != 6'(DigitBits)) begin
      negated_inverse_q <= {residue_q[0], negated_inverse_q[DigitBits-1:1]};
      residue_q         <= (residue_q + (residue_q[0] ? digit_t'(prime) : '0)) >> 1;
      inverse_bits_q    <= inverse_bits_q + 6'd1;
    end
  end

  for (genvar c = 0; c < Clusters; c++) begin : g_cluster
    result_t incoming;

    // The exchange between the halves.
    always_comb begin
      incoming = Clusters > 1 && results[Clusters-1-c].tag.shared ? results[Clusters-1-c] : '0;
      if (access.store) begin
        incoming.tag   = '{valid: 1'b1, shared: 1'b0, address: access.address};
        incoming.value = ElementBits'(stored);
      end
    end

    hecc_cluster #(
        .Width      (Width),
        .Registers  (Registers),
        .Multipliers(Multipliers),
        .Adders     (Adders)
    ) u_cluster (
        .clk_i,
        .control_i        (control),
        .prime_i          (ElementBits'(prime)),
        .negated_inverse_i(negated_inverse_q),
        .issue_i          (issue.valid && issue.cluster == 1'(c) ? issue : '0),
        .result_o         (results[c]),
        .incoming_i       (incoming),
        .retire_o         (retire[c]),
        .access_i         (access),
        .element_o        (fetched[c])
    );
  end
endmodule
