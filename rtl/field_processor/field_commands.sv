// The commands of a field processor. It holds the prime and the scalar, moves elements between the
// streams and the datapath, and lets only legal programs into the sequencer.
//
// After the step that decodes it, with B beats to an element, a command takes these steps:
//   prime      B + 1, and then 1 + Transfer to clear each register
//   microcode  one for each word
//   scalar     one for each beat
//   write      B + 1 + Transfer for each element
//   read       Transfer + 2 + B for each element
//   run        those of the program until its last result is written, and one more
module field_commands
  import field_pkg::*;
  import field_processor_regs_pkg::*;
#(
    parameter int unsigned Bits = 128,
    parameter int unsigned PrimeLowOnes = 1,
    parameter int unsigned Registers = 64,
    parameter int unsigned ProgramWords = 512,
    parameter int unsigned Clusters = 1,
    parameter int unsigned Transfer = 1,
    parameter int unsigned ScalarBits = 256,
    parameter bit ScalarHighFirst = 1'b0
) (
    input  logic                 clk_i,
    input  arguments_t           arguments_i,
    input  accel_pkg::control_t  control_i,
    input  logic [63:0]          in_data_i,
    output accel_pkg::progress_t progress_o,

    output logic    [Bits-1:0] prime_o,
    output logic    [     9:0] prime_bits_o,
    output access_t            access_o,
    output logic    [Bits-1:0] element_o,
    input  logic    [Bits-1:0] element_i,

    output issue_t request_o,
    input  logic   issued_i,
    input  logic   drained_i
);
  localparam int unsigned Beats = (Bits + 63) / 64;
  localparam int unsigned IndexBits = $clog2(ProgramWords) + 1;

  typedef enum logic [3:0] {
    Idle,
    Gather,
    CheckPrime,
    Store,
    Storing,
    Fetch,
    Fetching,
    Give,
    TakeProgram,
    TakeScalar,
    Run
  } state_e;

  state_e state_q;
  logic [IndexBits-1:0] index_q, last_index_q;  // A register, a program word or a scalar beat.
  logic [IndexBits-1:0] program_length_q;
  logic [Beats-1:0][63:0] buffer_q;
  logic [3:0] beat_q, last_beat_q;
  logic [2:0] wait_q;
  logic has_prime_q, faulty_q;
  logic [ScalarBits-1:0] scalar_q;
  logic previous_bit_q, swap_q;

  opcode_e opcode;
  logic [31:0] address, length;
  logic [9:0] top_bit;
  logic last_index, last_beat, running, next_bit;
  error_e refusal, run_error;

  assign opcode     = arguments_i.opcode;
  assign address    = arguments_i.address;
  assign length     = arguments_i.length;
  assign top_bit    = length[9:0] - 10'd1;
  assign last_index = index_q == last_index_q;
  assign last_beat  = beat_q == last_beat_q;

  always_comb begin
    refusal = ErrorNone;
    case (opcode)
      OpcodePrime: if (length <= PrimeLowOnes || length > Bits) refusal = ErrorBadArgument;
      OpcodeMicrocode: if (length == '0 || length > ProgramWords) refusal = ErrorBadArgument;
      OpcodeScalar: ;
      OpcodeWrite, OpcodeRead: begin
        if (length == '0 || 33'(address) + 33'(length) > 33'(Registers)) refusal = ErrorBadArgument;
        else if (!has_prime_q) refusal = ErrorBadState;
      end
      OpcodeRun: begin
        if (!has_prime_q || program_length_q == '0) refusal = ErrorBadState;
        else if (address >= 32'(program_length_q)) refusal = ErrorBadArgument;
      end
      default: refusal = ErrorBadOpcode;
    endcase
  end

  // Calls go backwards and the last word returns, so a run never leaves the program.
  arithmetic_t arithmetic;
  call_t call;
  logic legal;

  assign arithmetic = in_data_i[InstructionBits-1:0];
  assign call       = in_data_i[InstructionBits-1:0];

  always_comb begin
    if (is_arithmetic(call.op)) begin
      legal = ((arithmetic.result | arithmetic.a | arithmetic.b) & ~register_t'(Registers - 1)) == '0 &&
              (Clusters > 1 || !(arithmetic.cluster || arithmetic.shared));
    end else if (call.op == OpCall) begin
      legal = call.count != '0 && call.target < 16'(index_q);
    end else begin
      legal = call.op inside {OpNextBit, OpReturn};
    end
    if (in_data_i[63:InstructionBits] != '0) legal = 1'b0;
    if (last_index && call.op != OpReturn) legal = 1'b0;
  end

  logic [Bits-1:0] number;
  logic [63:0] beat;
  logic [Beats-1:0][63:0] prime_beats;
  logic prime_fits;
  logic below_prime_q;  // Of the beats so far. The lowest comes first.

  assign number      = Bits'(buffer_q);
  assign beat        = buffer_q[$clog2(Beats)'(beat_q)];
  assign prime_fits  = beat >> top_bit[5:0] == 64'd1 && &number[PrimeLowOnes-1:0];
  assign prime_beats = (Beats * 64)'(prime_o);
  assign element_o   = state_q == Store && below_prime_q ? number : '0;

  assign access_o = '{
          new_prime: state_q == CheckPrime,
          preparing: opcode == OpcodePrime && state_q inside {Store, Storing},
          store: state_q == Store,
          fetch: state_q == Fetch,
          address: register_t'(index_q)
      };

  always_comb begin
    progress_o           = '0;
    progress_o.takes     = state_q inside {Gather, TakeProgram, TakeScalar};
    progress_o.gives     = state_q == Give;
    progress_o.out_data  = beat;
    progress_o.out_bytes = 4'd8;
    progress_o.out_last  = last_index && last_beat;
    case (state_q)
      Idle: {progress_o.done, progress_o.error} = {refusal != ErrorNone, refusal};
      CheckPrime: {progress_o.done, progress_o.error} = {!prime_fits, ErrorBadPrime};
      Storing: begin
        progress_o.done  = last_index && wait_q == '0;
        progress_o.error = faulty_q ? ErrorBadElement : ErrorNone;
      end
      Give: progress_o.done = last_index && last_beat;
      TakeProgram: begin
        progress_o.done  = last_index;
        progress_o.error = faulty_q || !legal ? ErrorIllegalInstruction : ErrorNone;
      end
      TakeScalar: progress_o.done = last_index;
      Run: {progress_o.done, progress_o.error} = {!running && drained_i, run_error};
      default: ;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (control_i.wipe) begin
      state_q          <= Idle;
      index_q          <= '0;
      last_index_q     <= '0;
      program_length_q <= '0;
      buffer_q         <= '0;
      beat_q           <= '0;
      last_beat_q      <= '0;
      wait_q           <= '0;
      has_prime_q      <= 1'b0;
      below_prime_q    <= 1'b0;
      faulty_q         <= 1'b0;
      prime_o          <= '0;
      prime_bits_o     <= '0;
    end else if (control_i.step) begin
      case (state_q)
        Idle: begin
          index_q      <= '0;
          last_index_q <= IndexBits'(length) - 1'b1;
          buffer_q     <= '0;
          beat_q       <= '0;
          faulty_q     <= 1'b0;
          case (opcode)
            OpcodePrime: begin
              state_q      <= Gather;
              last_index_q <= IndexBits'(Registers - 1);
              if (refusal == ErrorNone) last_beat_q <= top_bit[9:6];
            end
            OpcodeMicrocode: state_q <= TakeProgram;
            OpcodeScalar: begin
              state_q      <= TakeScalar;
              last_index_q <= IndexBits'(ScalarBits / 64 - 1);
            end
            OpcodeWrite, OpcodeRead: begin
              state_q      <= opcode == OpcodeWrite ? Gather : Fetch;
              index_q      <= IndexBits'(address);
              last_index_q <= IndexBits'(address) + IndexBits'(length) - 1'b1;
            end
            default: state_q <= Run;
          endcase
        end
        Gather: begin
          buffer_q[$clog2(Beats)'(beat_q)] <= in_data_i;
          below_prime_q <= {in_data_i, !below_prime_q || beat_q == '0} <
              {prime_beats[$clog2(Beats)'(beat_q)], 1'b1};
          if (last_beat) state_q <= opcode == OpcodePrime ? CheckPrime : Store;
          else beat_q <= beat_q + 4'd1;
        end
        CheckPrime: begin
          state_q       <= Store;
          has_prime_q   <= prime_fits;
          prime_o       <= number;
          prime_bits_o  <= length[9:0];
          buffer_q      <= '0;
          below_prime_q <= 1'b1;
        end
        Store: begin
          state_q <= Storing;
          wait_q  <= 3'(Transfer - 1);
          beat_q  <= '0;
          if (!below_prime_q) faulty_q <= 1'b1;
        end
        Storing: begin
          wait_q <= wait_q - 3'd1;
          if (wait_q == '0) begin
            state_q <= opcode == OpcodePrime ? Store : Gather;
            index_q <= index_q + 1'b1;
          end
        end
        Fetch: begin
          state_q <= Fetching;
          wait_q  <= 3'(Transfer);
          beat_q  <= '0;
        end
        Fetching: begin
          wait_q <= wait_q - 3'd1;
          if (wait_q == '0) begin
            state_q  <= Give;
            buffer_q <= (Beats * 64)'(element_i);
          end
        end
        Give: begin
          beat_q <= beat_q + 4'd1;
          if (last_beat) begin
            state_q <= Fetch;
            index_q <= index_q + 1'b1;
          end
        end
        TakeProgram: begin
          index_q          <= index_q + 1'b1;
          faulty_q         <= faulty_q || !legal;
          program_length_q <= faulty_q || !legal ? '0 : index_q + 1'b1;
        end
        TakeScalar: index_q <= index_q + 1'b1;
        default: ;
      endcase
      if (progress_o.done) state_q <= Idle;
    end
  end

  // A ladder swaps its points when a bit differs from the one before.
  logic scalar_bit;

  assign scalar_bit = ScalarHighFirst ? scalar_q[ScalarBits-1] : scalar_q[0];

  always_ff @(posedge clk_i) begin
    if (control_i.wipe || (control_i.step && state_q == TakeScalar)) begin
      scalar_q       <= control_i.wipe ? '0 : {in_data_i, scalar_q[ScalarBits-1:64]};
      previous_bit_q <= 1'b0;
      swap_q         <= 1'b0;
    end else if (control_i.step && next_bit) begin
      scalar_q       <= ScalarHighFirst ? scalar_q << 1 : scalar_q >> 1;
      previous_bit_q <= scalar_bit;
      swap_q         <= scalar_bit ^ previous_bit_q;
    end
  end

  field_sequencer #(
      .ProgramWords(ProgramWords)
  ) u_sequencer (
      .clk_i,
      .step_i    (control_i.step),
      .wipe_i    (control_i.wipe),
      .load_i    (state_q == TakeProgram),
      .start_i   (state_q == Idle && opcode == OpcodeRun && refusal == ErrorNone),
      .address_i (state_q == Idle ? address[IndexBits-2:0] : index_q[IndexBits-2:0]),
      .word_i    (in_data_i[InstructionBits-1:0]),
      .swap_i    (swap_q),
      .request_o,
      .issued_i,
      .next_bit_o(next_bit),
      .running_o (running),
      .error_o   (run_error)
  );

  logic unused;
  assign unused = ^{arithmetic, call, control_i.wipe_index};
endmodule
