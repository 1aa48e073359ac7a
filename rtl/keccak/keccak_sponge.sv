// The sponge (FIPS 202, Algorithm 8) over byte strings of any length.
//
// Steps: 1 to decode, 24 for a permutation, 1 to pad, and 1 for each piece of data. A piece ends
// with its beat or its lane, so a beat is one piece, or two where it straddles lanes.
// A full block is permuted only when more data has to pass. Saving or restoring takes 1 a lane.
module keccak_sponge
  import accel_pkg::*;
  import keccak_regs_pkg::*;
(
    input  logic        clk_i,
    input  arguments_t  arguments_i,
    input  control_t    control_i,
    input  logic [63:0] in_data_i,
    output progress_t   progress_o
);
  typedef enum logic [2:0] {
    Decode,
    Absorb,
    Pad,
    Permute,
    Squeeze,
    Save,
    Restore
  } state_e;

  typedef enum logic [1:0] {
    Empty,
    Absorbing,
    Squeezing
  } phase_e;

  function automatic logic [7:0] rate_of(logic [2:0] mode);
    case (mode_e'(mode))
      ModeSha3512: return 8'd72;
      ModeShake128, ModeCshake128: return 8'd168;
      default: return 8'd136;
    endcase
  endfunction

  // The domain bits, and the first bit of the padding.
  function automatic logic [7:0] suffix_of(logic [2:0] mode);
    case (mode_e'(mode))
      ModeShake128, ModeShake256: return 8'h1f;
      ModeCshake128, ModeCshake256: return 8'h04;
      default: return 8'h06;
    endcase
  endfunction

  state_e state_d, state_q;
  phase_e phase_d, phase_q;
  logic [2:0] mode_d, mode_q;
  logic [7:0] position_d, position_q;  // Bytes of the rate that are used up.
  logic [24:0] to_absorb_d, to_absorb_q, to_squeeze_d, to_squeeze_q;
  logic [2:0] beat_used_d, beat_used_q;
  logic [63:0] beat_d, beat_q;  // The input beat's rest, or the output beat so far.
  logic [4:0] round_d, round_q;  // Also the lane that is saved or restored.

  logic saves, restores, fresh, moves_state, done, beat_ends;
  logic [3:0] room, piece;
  logic [24:0] left;
  logic [63:0] piece_mask, lane, input_beat, output_beat;
  error_e error;

  assign saves       = arguments_i.opcode == OpcodeSave;
  assign restores    = arguments_i.opcode == OpcodeRestore;
  assign fresh       = arguments_i.opcode == OpcodeHash || restores;
  assign moves_state = state_q == Save || state_q == Restore;
  assign left        = state_q == Absorb ? to_absorb_q : to_squeeze_q;
  assign room        = 4'd8 - {1'b0, beat_used_q > position_q[2:0] ? beat_used_q : position_q[2:0]};
  assign piece       = left < 25'(room) ? left[3:0] : room;
  assign piece_mask  = ~({64{1'b1}} << {piece, 3'b0});
  assign beat_ends   = 4'(beat_used_q) + piece == 4'd8 || left == 25'(piece);
  assign input_beat  = beat_used_q == 0 ? in_data_i : beat_q;
  assign output_beat = beat_q | ((lane >> {position_q[2:0], 3'b0}) & piece_mask) << {beat_used_q, 3'b0};

  function automatic error_e check_command();
    logic [31:0] mode = fresh ? arguments_i.mode : 32'(mode_q);
    logic squeezing = !fresh && phase_q == Squeezing;
    logic [24:0] squeezed = arguments_i.output_length[24:0] + (squeezing ? 25'(position_q) : '0);
    logic [24:0] used = arguments_i.input_length[24:0] | squeezed;

    if (arguments_i.opcode > OpcodeRestore) return ErrorBadOpcode;
    if (!fresh && phase_q == Empty) return ErrorBadState;
    if (saves) return ErrorNone;
    if (squeezing && arguments_i.input_length != 0) return ErrorBadState;
    if (mode > ModeCshake256) return ErrorBadArgument;
    if (arguments_i.input_length > MaxBytes) return ErrorBadArgument;
    if (arguments_i.output_length > MaxBytes) return ErrorBadArgument;
    if (mode == ModeSha3256 && squeezed > 32) return ErrorBadArgument;
    if (mode == ModeSha3512 && squeezed > 64) return ErrorBadArgument;
    if (restores && arguments_i.input_length != 0 && squeezed != 0) return ErrorBadArgument;
    if (restores && used > 25'(rate_of(mode[2:0]))) return ErrorBadArgument;
    return ErrorNone;
  endfunction

  always_comb begin
    phase_d      = phase_q;
    mode_d       = mode_q;
    position_d   = position_q;
    to_absorb_d  = to_absorb_q;
    to_squeeze_d = to_squeeze_q;
    beat_used_d  = beat_used_q;
    round_d      = round_q;
    error        = ErrorNone;

    case (state_q)
      Decode: begin
        error = check_command();
        if (error == ErrorNone && restores) begin
          phase_d    = arguments_i.output_length == 0 ? Absorbing : Squeezing;
          mode_d     = arguments_i.mode[2:0];
          position_d = arguments_i.input_length[7:0] | arguments_i.output_length[7:0];
        end else if (error == ErrorNone && !saves) begin
          to_absorb_d  = arguments_i.input_length[24:0];
          to_squeeze_d = arguments_i.output_length[24:0];
          if (fresh) begin
            phase_d    = Absorbing;
            mode_d     = arguments_i.mode[2:0];
            position_d = '0;
          end
        end
      end
      Pad: begin
        phase_d    = Squeezing;
        position_d = rate_of(mode_q);
      end
      Permute: begin
        round_d = round_q == 5'd23 ? '0 : round_q + 5'd1;
        if (round_d == 0) position_d = '0;
      end
      Save, Restore: round_d = round_q == 5'd24 ? '0 : round_q + 5'd1;
      default: begin
        position_d  = position_q + 8'(piece);
        beat_used_d = beat_ends ? '0 : beat_used_q + piece[2:0];
        if (state_q == Absorb) to_absorb_d = left - 25'(piece);
        else to_squeeze_d = left - 25'(piece);
      end
    endcase

    if (moves_state && round_d != 0) state_d = state_q;
    else if (state_q == Decode && error == ErrorNone && saves) state_d = Save;
    else if (state_q == Decode && error == ErrorNone && restores) state_d = Restore;
    else if (to_absorb_d == 0 && to_squeeze_d == 0) state_d = Decode;
    else if (position_d == rate_of(mode_d)) state_d = Permute;
    else if (to_absorb_d != 0) state_d = Absorb;
    else state_d = phase_d == Absorbing ? Pad : Squeeze;
    done = state_d == Decode;
  end

  always_comb begin
    case (state_q)
      Absorb:  beat_d = beat_ends ? '0 : input_beat >> {piece, 3'b0};
      Squeeze: beat_d = beat_ends ? '0 : output_beat;
      default: beat_d = beat_q;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (control_i.wipe) begin
      state_q <= Decode;
      phase_q <= Empty;
      {mode_q, position_q, to_absorb_q, to_squeeze_q} <= '0;
      {beat_used_q, round_q} <= '0;
      beat_q <= '0;
    end else if (control_i.step) begin
      state_q      <= state_d;
      phase_q      <= phase_d;
      mode_q       <= mode_d;
      position_q   <= position_d;
      to_absorb_q  <= to_absorb_d;
      to_squeeze_q <= to_squeeze_d;
      beat_used_q  <= beat_used_d;
      beat_q       <= beat_d;
      round_q      <= round_d;
    end
  end

  logic begins_afresh;
  logic [63:0] absorbed;

  assign begins_afresh = state_q == Decode && fresh && error == ErrorNone;
  assign absorbed      = state_q == Pad ? 64'(suffix_of(mode_q)) : input_beat & piece_mask;

  keccak_state u_state (
      .clk_i,
      .clear_i      (control_i.wipe || (control_i.step && begins_afresh)),
      .round_i      (control_i.step && state_q == Permute),
      .round_index_i(round_q),
      .absorb_i     (control_i.step && (state_q == Absorb || state_q == Pad || state_q == Restore)),
      .data_i       (state_q == Restore ? in_data_i : absorbed << {position_q[2:0], 3'b0}),
      .pad_i        (state_q == Pad),
      .last_lane_i  (5'(rate_of(mode_q) >> 3) - 5'd1),
      .lane_index_i (moves_state ? round_q : position_q[7:3]),
      .lane_o       (lane)
  );

  assign progress_o.takes     = state_q == Restore || (state_q == Absorb && beat_used_q == 0);
  assign progress_o.gives     = state_q == Save || (state_q == Squeeze && beat_ends);
  assign progress_o.out_data  = moves_state ? lane : output_beat;
  assign progress_o.out_bytes = moves_state ? 4'd8 : 4'(beat_used_q) + piece;
  assign progress_o.out_last  = moves_state ? round_d == 0 : left == 25'(piece);
  assign progress_o.done      = done;
  assign progress_o.error     = error;

  logic unused;
  assign unused = ^control_i.wipe_index;
endmodule
