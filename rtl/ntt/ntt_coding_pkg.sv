// Between one field of a stream and one coefficient: packing, sampling, rounding and norms.
package ntt_coding_pkg;
  import ntt_pkg::*;
  import ntt_regs_pkg::*;

  typedef logic [Width:0] field_t;
  typedef logic [11:0] quotient_t;

  function automatic logic is_sampler(opcode_e opcode);
    return opcode inside {OpcodeSampleUniform, OpcodeSampleBounded};
  endfunction

  // The functions below take a whole command, and each needs a part of it.
  // verilator lint_off UNUSEDSIGNAL

  function automatic logic accepts(command_t command, field_t field);
    unique case (command.opcode)
      OpcodeSampleUniform: return field[Width-1:0] < modulus(command.ring);
      OpcodeSampleBounded: return field[3:0] < (command.bound[2] ? 4'd9 : 4'd15);
      default: return 1'b1;
    endcase
  endfunction

  function automatic coefficient_t ones(logic [2:0] bits);
    return Width'(bits[0]) + Width'(bits[1]) + Width'(bits[2]);
  endfunction

  function automatic logic [3:0] modulo_5(logic [3:0] x);
    return x >= 10 ? x - 4'd10 : x >= 5 ? x - 4'd5 : x;
  endfunction

  function automatic coefficient_t decode(command_t command, field_t field);
    coefficient_t plus = command.bound;
    coefficient_t minus = '0;
    unique case (command.opcode)
      OpcodeUnpackCentered: minus = reduce_once(command.ring, field);
      OpcodeUnpackT1: plus = {field[9:0], 13'd0};
      OpcodeDecompress:
      plus = Width'((times_modulus(Kem, field) + (24'd1 << command.bits >> 1)) >> command.bits);
      OpcodeSampleBinomial: begin
        plus  = ones({field[2] && command.bound[0], field[1:0]});
        minus = ones(command.bound[0] ? field[5:3] : {1'b0, field[3:2]});
      end
      OpcodeSampleBounded: minus[3:0] = command.bound[2] ? field[3:0] : modulo_5(field[3:0]);
      OpcodeSampleUniform: plus = field[Width-1:0];
      default: plus = reduce_once(command.ring, field);
    endcase
    return subtract(command.ring, plus, minus);
  endfunction

  // Compress, or floor((x + gamma2 - 1) / (2 gamma2)), where 2 gamma2 is 2^9 * 1023 or 2^9 * 372.
  // The reciprocals are ceil(2^33 / divisor), which is exact for every dividend that can occur.
  function automatic quotient_t divide(command_t command, coefficient_t x);
    logic [Width-1:0] dividend;
    logic [24:0] reciprocal;
    if (command.ring == Kem) begin
      dividend   = (x << command.bits) + (KemModulus >> 1);
      reciprocal = 2580335;
    end else begin
      dividend   = Width'((24'(x) + (command.bits == 4 ? 24'd261887 : 24'd95231)) >> 9);
      reciprocal = command.bits == 4 ? 8396809 : 23091223;
    end
    return quotient_t'((48'(dividend) * 48'(reciprocal)) >> 33);
  endfunction

  function automatic logic exceeds(command_t command, coefficient_t x);
    coefficient_t q = modulus(command.ring);
    return (x > q >> 1 ? q - x : x) >= command.bound;
  endfunction

  // The field to give for coefficient x, before it is cut to its width.
  function automatic field_t encode(command_t command, coefficient_t x, quotient_t quotient,
                                    logic [5:0] field);
    // Decompose, with `low` modulo q. At the top, `high` wraps to 0 and leaves x as the low part.
    logic [5:0] top = command.bits == 4 ? 15 : 43;
    logic [5:0] high = quotient[5:0] > top ? '0 : quotient[5:0];
    logic [13:0] multiple = 14'(high) * (command.bits == 4 ? 14'd1023 : 14'd372);
    coefficient_t low = subtract(Dsa, x, {multiple, 9'd0});
    logic [5:0] above = high == top ? '0 : high + 1'b1;
    logic [5:0] below = high == 0 ? top : high - 1'b1;
    logic positive = low != 0 && low <= DsaModulus >> 1;
    logic [5:0] hinted = !field[0] ? high : positive ? above : below;
    unique case (command.opcode)
      OpcodePackCentered: return field_t'(subtract(command.ring, command.bound, x));
      OpcodePackT1: return (field_t'(x) + 24'd4095) >> 13;
      OpcodePackT0: return 24'd4096 - field_t'(x);
      OpcodeCompress: return field_t'(quotient);
      OpcodeHighBits: return field_t'(high);
      OpcodeMakeHint: return field_t'(high != field);
      OpcodeUseHint: return field_t'(hinted);
      OpcodeCheckNorm: return field_t'(exceeds(command, x));
      OpcodeCheckLowNorm: return field_t'(exceeds(command, low));
      default: return field_t'(x);
    endcase
  endfunction

  // verilator lint_on UNUSEDSIGNAL
endpackage
