// Between the common shell and the core's words. It makes an instruction and a header from the
// arguments, passes data through, and turns the status word into an error code.
module sves_adapter
  import accel_pkg::*;
  import sves_pkg::*;
  import sves_regs_pkg::*;
(
    input  logic        clk_i,
    input  arguments_t  arguments_i,
    input  control_t    control_i,
    input  logic [63:0] in_data_i,
    output progress_t   progress_o,

    output logic        enable_o,
    input  logic        wants_word_i,
    output logic [63:0] word_o,
    input  logic        has_word_i,
    input  logic        is_status_i,
    input  logic [63:0] word_i
);
  typedef enum logic [1:0] {
    SendInstruction,
    SendHeader,
    PassInput,
    PassOutput
  } state_e;

  function automatic logic [3:0] instruction_of(opcode_e opcode);
    case (opcode)
      OpcodeLoadPublicKey: return LoadPublicKey;
      OpcodeLoadPrivateKey: return LoadPrivateKey;
      OpcodeEncrypt: return Encrypt;
      default: return Decrypt;
    endcase
  endfunction

  function automatic error_e error_of(cause_e cause);
    case (cause)
      Success: return ErrorNone;
      BadInstruction: return ErrorBadOpcode;
      NoKey: return ErrorBadState;
      BadSegment: return ErrorBadArgument;
      LowWeight: return ErrorLowWeight;
      TooFewHashes: return ErrorTooFewHashes;
      default: return ErrorRejected;
    endcase
  endfunction

  state_e state_q;
  logic [15:0] to_give_q, length;
  logic [3:0] instruction, set;
  logic refuses;

  assign refuses = arguments_i.opcode > OpcodeDecrypt;
  assign enable_o = control_i.step && !refuses;
  assign instruction = instruction_of(arguments_i.opcode);

  // An argument too large for its field becomes one that the core refuses.
  assign set = arguments_i.parameter_set > 32'hf ? '1 : arguments_i.parameter_set[3:0];
  assign length = arguments_i.length > 32'hffff ? '1 : arguments_i.length[15:0];

  always_comb begin
    case (state_q)
      SendInstruction: word_o = {instruction, set, 56'b0};
      SendHeader: word_o = header_word(input_segment(instruction_e'(instruction)), length);
      default: word_o = swap_bytes(in_data_i);
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (control_i.wipe || (enable_o && is_status_i)) begin
      state_q   <= SendInstruction;
      to_give_q <= '0;
    end else if (enable_o) begin
      case (state_q)
        SendInstruction: state_q <= SendHeader;
        SendHeader: state_q <= PassInput;
        PassInput: if (has_word_i) state_q <= PassOutput;
        default: ;
      endcase
      if (has_word_i) to_give_q <= state_q == PassOutput ? to_give_q - 16'd8 : word_i[47:32];
    end
  end

  assign progress_o.takes     = state_q == PassInput && wants_word_i;
  assign progress_o.gives     = state_q == PassOutput && has_word_i && !is_status_i;
  assign progress_o.out_data  = swap_bytes(word_i);
  assign progress_o.out_bytes = to_give_q <= 16'd8 ? to_give_q[3:0] : 4'd8;
  assign progress_o.out_last  = to_give_q <= 16'd8;
  assign progress_o.done      = refuses || is_status_i;
  assign progress_o.error     = refuses ? ErrorBadOpcode : error_of(cause_e'(word_i[34:32]));

  logic unused;
  assign unused = ^control_i.wipe_index;
endmodule
