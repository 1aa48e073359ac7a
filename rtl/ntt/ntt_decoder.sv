// Checks a command's arguments, and the slots that it reads. Unused arguments are ignored.
module ntt_decoder
  import ntt_pkg::*;
  import ntt_coding_pkg::*;
  import ntt_regs_pkg::*;
#(
    parameter int unsigned Slots = 32
) (
    input logic       enable_i,
    input arguments_t arguments_i,

    input logic [Slots-1:0] filled_i,   // The slot holds a whole polynomial,
    input logic [Slots-1:0] is_dsa_i,   // ... of this ring.
    input logic             starved_i,  // The last command, which is previous_i, starved.
    // verilator lint_off UNUSEDSIGNAL
    input command_t         previous_i,
    // verilator lint_on UNUSEDSIGNAL

    output command_t command_o,
    output error_e   error_o
);
  typedef logic [$clog2(Slots)-1:0] index_t;

  function automatic logic holds_operand(index_t slot, logic dsa);
    return filled_i[slot] && is_dsa_i[slot] == dsa;
  endfunction

  // Whether the ring, `bits`, `bound`, `length` and `resume` suit the opcode.
  function automatic logic format_fits(logic dsa);
    logic [31:0] bits = arguments_i.bits;
    logic [31:0] bound = arguments_i.bound;
    logic bits_fit = bits >= 1 && bits <= (dsa ? 23 : 12);
    logic bound_fits = bound < 32'(modulus(dsa ? Dsa : Kem));
    logic decomposes = dsa && bits inside {4, 6};
    logic samples = arguments_i.length inside {[8 : 4096]} && arguments_i.length[2:0] == 0 &&
        arguments_i.resume <= 1;
    unique case (arguments_i.opcode)
      OpcodeUnpack, OpcodePack: return bits_fit;
      OpcodeUnpackCentered, OpcodePackCentered: return bits_fit && bound_fits;
      OpcodeUnpackT1, OpcodePackT1, OpcodePackT0: return dsa;
      OpcodeDecompress, OpcodeCompress: return !dsa && bits inside {[1 : 11]};
      OpcodeSampleBinomial: return !dsa && bound inside {2, 3};
      OpcodeSampleUniform: return samples;
      OpcodeSampleBounded: return dsa && samples && bound inside {2, 4};
      OpcodeHighBits, OpcodeMakeHint, OpcodeUseHint: return decomposes;
      OpcodeCheckNorm: return bound_fits;
      OpcodeCheckLowNorm: return decomposes && bound_fits;
      default: return 1'b1;
    endcase
  endfunction

  function automatic logic [4:0] in_width(logic dsa);
    unique case (arguments_i.opcode)
      OpcodeUnpack, OpcodeUnpackCentered, OpcodeDecompress, OpcodeMakeHint:
      return arguments_i.bits[4:0];
      OpcodeUnpackT1: return 10;
      OpcodeSampleBinomial: return {arguments_i.bound[3:0], 1'b0};
      OpcodeSampleUniform: return dsa ? 24 : 12;
      OpcodeSampleBounded: return 4;
      OpcodeUseHint: return 1;
      default: return 0;
    endcase
  endfunction

  function automatic logic [4:0] out_width();
    unique case (arguments_i.opcode)
      OpcodePack, OpcodePackCentered, OpcodeCompress, OpcodeHighBits, OpcodeUseHint:
      return arguments_i.bits[4:0];
      OpcodePackT1: return 10;
      OpcodePackT0: return 13;
      OpcodeMakeHint, OpcodeCheckNorm, OpcodeCheckLowNorm: return 1;
      default: return 0;
    endcase
  endfunction

  function automatic error_e check(logic dsa);
    opcode_e opcode = arguments_i.opcode;
    logic writes = opcode < OpcodePack;
    logic reads_a = !writes || opcode < OpcodeUnpack;
    logic reads_b = opcode inside {[OpcodeAdd : OpcodeMultiplySubtract]};
    logic reads_c = opcode inside {OpcodeMultiplyAdd, OpcodeMultiplySubtract};
    logic can_resume = starved_i && previous_i.ring == (dsa ? Dsa : Kem) &&
        previous_i.destination == slot_t'(arguments_i.destination);

    if (opcode > OpcodeCheckLowNorm) return ErrorBadOpcode;
    if (arguments_i.ring > RingDsa || !format_fits(dsa)) return ErrorBadArgument;
    if (writes && arguments_i.destination >= Slots || reads_a && arguments_i.a >= Slots ||
        reads_b && arguments_i.b >= Slots || reads_c && arguments_i.c >= Slots) begin
      return ErrorBadArgument;
    end
    if (reads_a && !holds_operand(index_t'(arguments_i.a), dsa)) return ErrorBadState;
    if (reads_b && !holds_operand(index_t'(arguments_i.b), dsa)) return ErrorBadState;
    if (reads_c && !holds_operand(index_t'(arguments_i.c), dsa)) return ErrorBadState;
    if (is_sampler(opcode) && arguments_i.resume[0] && !can_resume) return ErrorBadState;
    return ErrorNone;
  endfunction

  always_comb begin
    command_o = '0;
    error_o   = ErrorNone;
    if (enable_i) begin
      error_o               = check(arguments_i.ring == RingDsa);
      command_o.opcode      = opcode_e'(32'(5'(arguments_i.opcode)));
      command_o.ring        = arguments_i.ring == RingDsa ? Dsa : Kem;
      command_o.destination = slot_t'(arguments_i.destination);
      command_o.a           = slot_t'(arguments_i.a);
      command_o.b           = slot_t'(arguments_i.b);
      command_o.c           = slot_t'(arguments_i.c);
      command_o.bits        = arguments_i.bits[4:0];
      command_o.bound       = coefficient_t'(arguments_i.bound);
      command_o.in_width    = in_width(arguments_i.ring == RingDsa);
      command_o.out_width   = out_width();
    end
  end
endmodule
