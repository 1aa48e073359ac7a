// Recognizes the instructions of the bit-manipulation and scalar crypto extensions.
module cpu_bit_decoder
  import cpu_pkg::*;
#(
    parameter extensions_t Has = '1
) (
    input  logic [6:0] opcode_i,
    input  logic [2:0] funct3_i,
    input  logic [6:0] funct7_i,
    input  logic [4:0] rs2_i,
    output bit_op_e    operation_o  // NoBitOp for any other, and for one that the hart lacks.
);
  function automatic bit_op_e if_present(logic present, bit_op_e operation);
    return present ? operation : NoBitOp;
  endfunction

  function automatic bit_op_e on_registers(logic [6:0] funct7, logic [2:0] funct3, logic [4:0] rs2);
    unique casez ({funct7, funct3})
      10'b0010000_010: return if_present(Has.zba, Sh1add);
      10'b0010000_100: return if_present(Has.zba, Sh2add);
      10'b0010000_110: return if_present(Has.zba, Sh3add);
      10'b0100000_111: return if_present(Has.zbb || Has.zbkb, Andn);
      10'b0100000_110: return if_present(Has.zbb || Has.zbkb, Orn);
      10'b0100000_100: return if_present(Has.zbb || Has.zbkb, Xnor);
      10'b0110000_001: return if_present(Has.zbb || Has.zbkb, Rol);
      10'b0110000_101: return if_present(Has.zbb || Has.zbkb, Ror);
      10'b0000101_100: return if_present(Has.zbb, Min);
      10'b0000101_101: return if_present(Has.zbb, Minu);
      10'b0000101_110: return if_present(Has.zbb, Max);
      10'b0000101_111: return if_present(Has.zbb, Maxu);
      10'b0000101_001: return if_present(Has.zbc || Has.zbkc, Clmul);
      10'b0000101_011: return if_present(Has.zbc || Has.zbkc, Clmulh);
      10'b0000101_010: return if_present(Has.zbc, Clmulr);
      10'b0100100_001: return if_present(Has.zbs, Bclr);
      10'b0100100_101: return if_present(Has.zbs, Bext);
      10'b0110100_001: return if_present(Has.zbs, Binv);
      10'b0010100_001: return if_present(Has.zbs, Bset);
      10'b0000100_100: return if_present(Has.zbkb || (Has.zbb && rs2 == '0), Pack);  // Or zext.h.
      10'b0000100_111: return if_present(Has.zbkb, Packh);
      10'b0010100_010: return if_present(Has.zbkx, Xperm4);
      10'b0010100_100: return if_present(Has.zbkx, Xperm8);
      10'b0101000_000: return if_present(Has.zknh, Sha512Sum0r);
      10'b0101001_000: return if_present(Has.zknh, Sha512Sum1r);
      10'b0101010_000: return if_present(Has.zknh, Sha512Sig0l);
      10'b0101011_000: return if_present(Has.zknh, Sha512Sig1l);
      10'b0101110_000: return if_present(Has.zknh, Sha512Sig0h);
      10'b0101111_000: return if_present(Has.zknh, Sha512Sig1h);
      10'b??10001_000: return if_present(Has.zkne, Aes32Esi);
      10'b??10011_000: return if_present(Has.zkne, Aes32Esmi);
      10'b??10101_000: return if_present(Has.zknd, Aes32Dsi);
      10'b??10111_000: return if_present(Has.zknd, Aes32Dsmi);
      default:         return NoBitOp;
    endcase
  endfunction

  function automatic bit_op_e on_immediate(logic [11:0] funct12, logic [2:0] funct3);
    unique casez ({funct12, funct3})
      15'b0110000_?????_101: return if_present(Has.zbb || Has.zbkb, Ror);
      15'b0100100_?????_001: return if_present(Has.zbs, Bclr);
      15'b0100100_?????_101: return if_present(Has.zbs, Bext);
      15'b0110100_?????_001: return if_present(Has.zbs, Binv);
      15'b0010100_?????_001: return if_present(Has.zbs, Bset);
      15'b0110000_00000_001: return if_present(Has.zbb, Clz);
      15'b0110000_00001_001: return if_present(Has.zbb, Ctz);
      15'b0110000_00010_001: return if_present(Has.zbb, Cpop);
      15'b0110000_00100_001: return if_present(Has.zbb, SextB);
      15'b0110000_00101_001: return if_present(Has.zbb, SextH);
      15'b0010100_00111_101: return if_present(Has.zbb, OrcB);
      15'b0110100_11000_101: return if_present(Has.zbb || Has.zbkb, Rev8);
      15'b0110100_00111_101: return if_present(Has.zbkb, Brev8);
      15'b0000100_01111_001: return if_present(Has.zbkb, Zip);
      15'b0000100_01111_101: return if_present(Has.zbkb, Unzip);
      15'b0001000_00000_001: return if_present(Has.zknh, Sha256Sum0);
      15'b0001000_00001_001: return if_present(Has.zknh, Sha256Sum1);
      15'b0001000_00010_001: return if_present(Has.zknh, Sha256Sig0);
      15'b0001000_00011_001: return if_present(Has.zknh, Sha256Sig1);
      default:               return NoBitOp;
    endcase
  endfunction

  always_comb begin
    operation_o = NoBitOp;
    if (opcode_i == OpReg && funct7_i != '0) operation_o = on_registers(funct7_i, funct3_i, rs2_i);
    if (opcode_i == OpImm && funct3_i[1:0] == 2'b01) operation_o = on_immediate({funct7_i, rs2_i}, funct3_i);
  end
endmodule
