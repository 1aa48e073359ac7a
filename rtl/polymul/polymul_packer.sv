// Rounds coefficients to fields and packs them. A beat is given two steps after its last
// coefficient came in.
module polymul_packer
  import polymul_pkg::*;
(
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,

    input logic        trits_i,
    input logic [ 5:0] width_i,
    input logic [15:0] gain_i,
    input logic [15:0] bias_i,
    input logic [ 4:0] shift_i,

    input logic         valid_i,
    input logic         last_i,
    input coefficient_t coefficient_i,

    output logic        gives_o,
    output logic [63:0] beat_o,
    output logic [ 3:0] bytes_o,
    output logic        last_o
);
  logic [15:0] field_q;
  logic valid_q, last_q;

  // Trits gather in a byte, each worth three times the one before.
  logic [7:0] gathered_q, gathered, worth_q;
  logic complete;

  assign gathered = gathered_q + worth_q * 8'(field_q[1:0]);
  assign complete = !trits_i || worth_q == 8'd81 || last_q;

  always_ff @(posedge clk_i) begin
    if (wipe_i) begin
      {field_q, valid_q, last_q, gathered_q} <= '0;
      worth_q <= 8'd1;
    end else if (step_i) begin
      valid_q <= valid_i;
      last_q  <= last_i;
      if (valid_i) field_q <= 16'(32'(coefficient_i) * 32'(gain_i) + 32'(bias_i) >> shift_i);
      if (valid_q) begin
        gathered_q <= complete ? '0 : gathered;
        worth_q    <= complete ? 8'd1 : worth_q * 8'd3;
      end
    end
  end

  field_writer u_writer (
      .clk_i,
      .step_i,
      .clear_i(wipe_i),
      .width_i(trits_i ? 6'd8 : width_i),
      .write_i(valid_q && complete),
      .field_i(trits_i ? 32'(gathered) : 32'(field_q)),
      .last_i (last_q),
      .gives_o,
      .beat_o,
      .bytes_o,
      .last_o
  );
endmodule
