// NTRUEncrypt SVES: the core and its adapter, inside the common shell.
// The attribute spares `pqvp area` the optimizations that would take hours on so much logic.
(* quick_mapping *)
module sves
  import sves_regs_pkg::*;
#(
    parameter int unsigned IndexHashes  = 15,
    parameter int unsigned MaskHashes   = 13,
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
      .Params       ({16'b0, 8'(MaskHashes), 8'(IndexHashes)}),
      .ArgumentCount(ArgumentCount),
      .ClockDivider (ClockDivider)
  ) u_shell (
      .*,
      .arguments_o(arguments),
      .control_o  (control),
      .in_data_o  (in_data),
      .progress_i (progress)
  );

  logic [63:0] word_in, word_out;
  logic enable, pdi_ready, sdi_ready, rdi_ready, do_valid, do_last;

  sves_adapter u_adapter (
      .clk_i,
      .arguments_i (arguments),
      .control_i   (control),
      .in_data_i   (in_data),
      .progress_o  (progress),
      .enable_o    (enable),
      .wants_word_i(pdi_ready || sdi_ready || rdi_ready),
      .word_o      (word_in),
      .has_word_i  (do_valid),
      .is_status_i (do_last),
      .word_i      (word_out)
  );

  // The shell enables the core only in cycles in which its words can move.
  sves_core #(
      .IndexHashes(IndexHashes),
      .MaskHashes (MaskHashes)
  ) u_core (
      .clk_i,
      .clear_i    (control.wipe),
      .enable_i   (enable),
      .pdi_data_i (word_in),
      .pdi_valid_i(1'b1),
      .pdi_ready_o(pdi_ready),
      .sdi_data_i (word_in),
      .sdi_valid_i(1'b1),
      .sdi_ready_o(sdi_ready),
      .rdi_data_i (word_in),
      .rdi_valid_i(1'b1),
      .rdi_ready_o(rdi_ready),
      .do_data_o  (word_out),
      .do_valid_o (do_valid),
      .do_last_o  (do_last),
      .do_ready_i (1'b1)
  );
endmodule
