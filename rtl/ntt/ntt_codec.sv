// Commands that move a polynomial between a slot and the streams, one coefficient a step.
//
// A step cuts a field from the input, and takes a beat only if the field needs it. The coefficient
// is in its slot, or its field in an output beat, 4 steps later. A rejection sampler spends a step
// on each candidate. Once sample_uniform has 256, it drops the remaining beats, one a step;
// sample_bounded samples secrets, so it always looks at every candidate.
module ntt_codec
  import ntt_pkg::*;
  import ntt_coding_pkg::*;
  import ntt_regs_pkg::*;
#(
    parameter int unsigned Butterflies = 4,
    localparam int unsigned Ports = 2 * Butterflies
) (
    input logic clk_i,
    input logic step_i,
    input logic wipe_i,

    input logic       start_i,
    input logic       resume_i,
    input logic [9:0] beats_i,    // The length of a sampler's input.
    input command_t   command_i,  // From the step after the start.

    input  logic                 [63:0] in_data_i,
    output accel_pkg::progress_t        progress_o,

    output access_t                  read_o,
    input  coefficient_t             read_data_i [Ports],
    output access_t                  write_o,
    output logic         [Ports-1:0] write_mask_o,
    output coefficient_t             write_data_o
);
  typedef logic [$clog2(Ports)-1:0] port_t;

  // Stage 1 decodes the field. Stage 2 writes the coefficient, or divides the one that it has read.
  // Stage 3 encodes that, and stage 4 gives the beat.
  logic running_q, exceeded_q;
  logic [3:1] valid_q;
  logic [4:1] last_q;
  logic [8:0] count_q;  // Of coefficients. It outlives a starved command, for the resume.
  logic [7:0] index1_q, index2_q;
  logic [9:0] beats_q;  // What is left of a sampler's input: beats to take,
  logic [15:0] unread_q;  // ... and bits to look at.
  field_t field1_q;
  logic [5:0] field2_q, field3_q;
  coefficient_t decoded_q, fetched_q;
  quotient_t quotient_q;

  logic full, dropping, stores, checks, reader_takes;
  logic [7:0] unused_field_bits;
  field_t in_field, out_field;

  assign full = count_q[8];
  assign dropping = full && command_i.opcode == OpcodeSampleUniform;
  assign stores = command_i.out_width == 0;
  assign checks = command_i.opcode inside {OpcodeCheckNorm, OpcodeCheckLowNorm};

  function automatic access_t access_to(logic valid, slot_t slot, logic [7:0] index);
    return '{valid, slot, 3'd0, 7'(index >> 1) & ~7'(Butterflies - 1)};
  endfunction

  field_reader u_reader (
      .clk_i,
      .step_i,
      .clear_i(wipe_i || step_i && start_i),
      .width_i(6'(command_i.in_width)),
      .read_i (running_q),
      .field_o({unused_field_bits, in_field}),
      .takes_o(reader_takes),
      .beat_i (in_data_i)
  );

  always_ff @(posedge clk_i) begin : cut
    if (wipe_i) begin
      {running_q, valid_q, last_q, count_q, beats_q, unread_q, index1_q, field1_q} <= '0;
    end else if (step_i) begin
      valid_q <= valid_q << 1;
      last_q  <= last_q << 1;
      if (start_i) begin
        running_q <= 1'b1;
        count_q   <= resume_i ? count_q : '0;
        beats_q   <= beats_i;
        unread_q  <= {beats_i, 6'd0};
      end else if (running_q) begin
        automatic logic kept = !full && accepts(command_i, in_field);
        automatic logic [8:0] count = count_q + 9'(kept);
        automatic logic [9:0] beats = beats_q - 10'(progress_o.takes);
        automatic logic [15:0] unread = unread_q - 16'(command_i.in_width);
        automatic logic last = count[8];
        if (is_sampler(command_i.opcode)) begin
          last = unread < 16'(command_i.in_width) ||
              beats == 0 && count[8] && command_i.opcode == OpcodeSampleUniform;
        end
        running_q  <= !last;
        valid_q[1] <= kept;
        last_q[1]  <= last;
        index1_q   <= count_q[7:0];
        field1_q   <= in_field;
        count_q    <= count;
        beats_q    <= beats;
        unread_q   <= unread;
      end
    end
  end

  always_ff @(posedge clk_i) begin : convert
    if (wipe_i) begin
      {index2_q, field2_q, field3_q, decoded_q, fetched_q, quotient_q, exceeded_q} <= '0;
    end else if (step_i) begin
      if (valid_q[1]) begin
        index2_q  <= index1_q;
        field2_q  <= field1_q[5:0];
        decoded_q <= decode(command_i, field1_q);
      end
      if (valid_q[2] && !stores) begin
        field3_q   <= field2_q;
        fetched_q  <= read_data_i[port_t'(index2_q)];
        quotient_q <= divide(command_i, read_data_i[port_t'(index2_q)]);
      end
      exceeded_q <= checks && out_field[0];
    end
  end

  // A norm check gives one field: the OR of all 256.
  always_comb begin
    out_field = '0;
    if (valid_q[3] && !stores) begin
      out_field = encode(command_i, fetched_q, quotient_q, field3_q) | field_t'(exceeded_q);
    end
  end

  field_writer u_writer (
      .clk_i,
      .step_i,
      .clear_i(wipe_i),
      .width_i(6'(command_i.out_width)),
      .write_i(checks ? last_q[3] : valid_q[3] && !stores),
      .field_i(32'(out_field)),
      .last_i (last_q[3]),
      .gives_o(progress_o.gives),
      .beat_o (progress_o.out_data),
      .bytes_o(progress_o.out_bytes),
      .last_o (progress_o.out_last)
  );

  assign read_o = access_to(running_q && !stores, command_i.a, count_q[7:0]);
  assign write_o = access_to(valid_q[2] && stores, command_i.destination, index2_q);
  assign write_mask_o = Ports'(1) << port_t'(index2_q);
  assign write_data_o = decoded_q;

  assign progress_o.takes = reader_takes || running_q && dropping;
  assign progress_o.done = last_q[4];
  assign progress_o.error = full ? ErrorNone : ErrorStarved;
endmodule
