// Counter mode (SP 800-38A, 6.5). The whole block counts, as one big-endian number.
//
// Steps: 1 to decode, 1 for each beat of a key, a counter or output, and 10 or 14 for each block.
// A block's two beats of input are taken in its first two rounds.
module aes_counter_mode
  import accel_pkg::*;
  import aes_regs_pkg::*;
(
    input  logic        clk_i,
    input  arguments_t  arguments_i,
    input  control_t    control_i,
    input  logic [63:0] in_data_i,
    output progress_t   progress_o
);
  typedef enum logic [2:0] {
    Decode,
    Key,
    Counter,
    Rounds,
    Data
  } state_e;

  state_e state_q;
  logic has_key_q, long_key_q;
  logic [3:0][63:0] key_q;
  logic [127:0] counter_d, counter_q;
  logic [1:0] beat_q;  // Within the key, or in bit 0 within a block.
  logic [24:0] left_q;
  logic [1:0][63:0] text_q;

  logic loads_key, crypts, last_beat, last_round, takes_text;
  logic [3:0] round;
  logic [1:0][63:0] keystream;
  error_e error;

  assign loads_key = arguments_i.opcode == OpcodeLoadKey;
  assign crypts = arguments_i.opcode == OpcodeCrypt;
  assign last_beat = left_q <= 25'd8;
  assign takes_text = crypts && state_q == Rounds && (round == 1 || (round == 2 && !last_beat));
  assign counter_d = state_q == Counter ? {counter_q[63:0], swap_bytes(in_data_i)} : counter_q + 1;

  always_comb begin
    error = ErrorNone;
    if (arguments_i.opcode > OpcodeCrypt) error = ErrorBadOpcode;
    else if (!loads_key && !has_key_q) error = ErrorBadState;
    else if (loads_key && !(arguments_i.length inside {16, 32})) error = ErrorBadArgument;
    else if (!(arguments_i.length inside {[1 : MaxBytes]})) error = ErrorBadArgument;
  end

  aes_cipher u_cipher (
      .clk_i,
      .clear_i     (control_i.wipe),
      .key_i       (key_q),
      .long_key_i  (long_key_q),
      .load_i      (control_i.step && (state_q == Counter || state_q == Data) && beat_q[0]),
      .block_i     (counter_d),
      .round_i     (control_i.step && state_q == Rounds),
      .round_o     (round),
      .last_round_o(last_round),
      .block_o     (keystream)
  );

  always_ff @(posedge clk_i) begin
    if (control_i.wipe) begin
      state_q <= Decode;
      key_q <= '0;
      counter_q <= '0;
      text_q <= '0;
      {has_key_q, long_key_q, beat_q, left_q} <= '0;
    end else if (control_i.step) begin
      case (state_q)
        Decode:
        if (error == ErrorNone) begin
          state_q <= loads_key ? Key : Counter;
          left_q  <= arguments_i.length[24:0];
          beat_q  <= '0;
          if (loads_key) begin
            key_q      <= '0;
            has_key_q  <= 1'b1;
            long_key_q <= arguments_i.length == 32;
          end
        end
        Key: key_q[3-32'(beat_q)] <= swap_bytes(in_data_i);
        Rounds: if (last_round) state_q <= Data;
        default: begin
          if (state_q == Counter || beat_q[0]) counter_q <= counter_d;
          if (beat_q[0]) state_q <= Rounds;
        end
      endcase
      if (state_q inside {Key, Counter, Data}) beat_q <= beat_q + 2'd1;
      if (state_q inside {Key, Data}) left_q <= left_q - 25'd8;
      if (takes_text) text_q[round[1]] <= in_data_i;
      if (progress_o.done) state_q <= Decode;
    end
  end

  assign progress_o.takes = state_q inside {Key, Counter} || takes_text;
  assign progress_o.gives = state_q == Data;
  assign progress_o.out_data = swap_bytes(keystream[!beat_q[0]]) ^ (crypts ? text_q[beat_q[0]] : '0);
  assign progress_o.out_bytes = last_beat ? left_q[3:0] : 4'd8;
  assign progress_o.out_last = last_beat;
  assign progress_o.done =
      state_q == Decode ? error != ErrorNone : state_q inside {Key, Data} && last_beat;
  assign progress_o.error = state_q == Decode ? error : ErrorNone;

  logic unused;
  assign unused = ^control_i.wipe_index;
endmodule
