// Decodes a command in its first step, and hands the slots to the unit that runs it.
module ntt_core
  import ntt_pkg::*;
  import ntt_regs_pkg::*;
#(
    parameter int unsigned Butterflies = 4,
    parameter int unsigned Slots = 32
) (
    input logic clk_i,

    input  arguments_t           arguments_i,
    // The RAMs are shallower than wipe_index can count.
    // verilator lint_off UNUSEDSIGNAL
    input  accel_pkg::control_t  control_i,
    // verilator lint_on UNUSEDSIGNAL
    input  logic [63:0]          in_data_i,
    output accel_pkg::progress_t progress_o
);
  localparam int unsigned Ports = 2 * Butterflies;
  localparam int unsigned SlotBits = $clog2(Slots);

  typedef enum logic [1:0] {
    Idle,
    Computing,
    Streaming
  } state_e;

  state_e state_q, first_state;
  command_t command_d, command_q;
  error_e decode_error;
  logic [Slots-1:0] filled_q, is_dsa_q;
  logic starved_q;

  access_t arithmetic_read, arithmetic_write, codec_read, codec_write;
  coefficient_t read_data[Ports], arithmetic_data[Ports], write_data[Ports], codec_data;
  logic [Ports-1:0] codec_mask;
  logic arithmetic_done, computing;
  accel_pkg::progress_t codec_progress;

  ntt_decoder #(
      .Slots(Slots)
  ) u_decoder (
      .enable_i  (state_q == Idle),
      .arguments_i,
      .filled_i  (filled_q),
      .is_dsa_i  (is_dsa_q),
      .starved_i (starved_q),
      .previous_i(command_q),
      .command_o (command_d),
      .error_o   (decode_error)
  );

  assign computing = state_q == Computing;
  assign first_state = state_q != Idle || decode_error != ErrorNone ? Idle :
                       command_d.opcode < OpcodeUnpack ? Computing : Streaming;

  ntt_arithmetic #(
      .Butterflies(Butterflies)
  ) u_arithmetic (
      .clk_i,
      .step_i        (control_i.step && (computing || first_state == Computing)),
      .wipe_i        (control_i.wipe),
      .start_i       (state_q == Idle),
      .start_opcode_i(command_d.opcode),
      .start_kem_i   (command_d.ring == Kem),
      .command_i     (command_q),
      .done_o        (arithmetic_done),
      .read_o        (arithmetic_read),
      .read_data_i   (read_data),
      .write_o       (arithmetic_write),
      .write_data_o  (arithmetic_data)
  );

  ntt_codec #(
      .Butterflies(Butterflies)
  ) u_codec (
      .clk_i,
      .step_i      (control_i.step && (state_q == Streaming || first_state == Streaming)),
      .wipe_i      (control_i.wipe),
      .start_i     (state_q == Idle),
      .resume_i    (ntt_coding_pkg::is_sampler(command_d.opcode) && arguments_i.resume[0]),
      .beats_i     (arguments_i.length[12:3]),
      .command_i   (command_q),
      .in_data_i,
      .progress_o  (codec_progress),
      .read_o      (codec_read),
      .read_data_i (read_data),
      .write_o     (codec_write),
      .write_mask_o(codec_mask),
      .write_data_o(codec_data)
  );

  for (genvar port = 0; port < Ports; port++) begin : gen_write_data
    assign write_data[port] = computing ? arithmetic_data[port] : codec_data;
  end

  ntt_memory #(
      .Butterflies(Butterflies),
      .Slots      (Slots)
  ) u_memory (
      .clk_i,
      .step_i        (control_i.step),
      .wipe_i        (control_i.wipe),
      .wipe_address_i(control_i.wipe_index[$clog2(Slots*256/Ports)-1:0]),
      .read_i        (computing ? arithmetic_read : codec_read),
      .read_data_o   (read_data),
      .write_i       (computing ? arithmetic_write : codec_write),
      .write_mask_i  (computing ? '1 : codec_mask),
      .write_data_i  (write_data)
  );

  always_comb begin
    progress_o = codec_progress;
    if (state_q != Streaming) begin
      progress_o.done  = computing ? arithmetic_done : decode_error != ErrorNone;
      progress_o.error = decode_error;
    end
  end

  always_ff @(posedge clk_i) begin
    if (control_i.wipe) begin
      state_q <= Idle;
      {command_q, filled_q, is_dsa_q, starved_q} <= '0;
    end else if (control_i.step) begin
      if (first_state != Idle) begin
        state_q   <= first_state;
        command_q <= command_d;
      end else if (state_q != Idle && progress_o.done) begin
        state_q   <= Idle;
        starved_q <= progress_o.error == ErrorStarved;
        if (command_q.out_width == 0) begin
          filled_q[command_q.destination[SlotBits-1:0]] <= progress_o.error == ErrorNone;
          is_dsa_q[command_q.destination[SlotBits-1:0]] <= command_q.ring == Dsa;
        end
      end
    end
  end
endmodule
