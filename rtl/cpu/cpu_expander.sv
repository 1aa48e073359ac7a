// Turns a compressed instruction into the one it stands for, and a reserved one into all zeros.
module cpu_expander
  import cpu_pkg::*;
(
    input  logic  [15:0] c_i,
    output word_t        instruction_o
);
  localparam logic [4:0] Zero = 5'd0, Ra = 5'd1, Sp = 5'd2;

  function automatic word_t i_type(opcode_e opcode, logic [2:0] funct3, logic [4:0] target,
                                   logic [4:0] source, logic [11:0] value);
    return {value, source, funct3, target, opcode};
  endfunction

  function automatic word_t r_type(logic alternate, logic [2:0] funct3, logic [4:0] target,
                                   logic [4:0] left, logic [4:0] right);
    return {1'b0, alternate, 5'b0, right, left, funct3, target, OpReg};
  endfunction

  function automatic word_t store_word(logic [4:0] data, logic [4:0] base, logic [11:0] offset);
    return {offset[11:5], data, base, 3'b010, offset[4:0], OpStore};
  endfunction

  logic [4:0] rd, rs2, high_reg, low_reg;
  logic [11:0] imm, word_offset;

  assign rd          = c_i[11:7];
  assign rs2         = c_i[6:2];
  assign high_reg    = {2'b01, c_i[9:7]};
  assign low_reg     = {2'b01, c_i[4:2]};
  assign imm         = {{7{c_i[12]}}, c_i[6:2]};
  assign word_offset = {5'b0, c_i[5], c_i[12:10], c_i[6], 2'b0};

  // `selector` is bits 12 to 10, 6 and 5.
  function automatic word_t arithmetic(logic [4:0] selector, logic [4:0] target, logic [4:0] right,
                                       logic [11:0] value);
    unique casez (selector)
      5'b0_00_??: return i_type(OpImm, 3'b101, target, target, {7'h00, value[4:0]});  // c.srli
      5'b0_01_??: return i_type(OpImm, 3'b101, target, target, {7'h20, value[4:0]});  // c.srai
      5'b?_10_??: return i_type(OpImm, 3'b111, target, target, value);  // c.andi
      5'b0_11_00: return r_type(1'b1, 3'b000, target, target, right);  // c.sub
      5'b0_11_01: return r_type(1'b0, 3'b100, target, target, right);  // c.xor
      5'b0_11_10: return r_type(1'b0, 3'b110, target, target, right);  // c.or
      5'b0_11_11: return r_type(1'b0, 3'b111, target, target, right);  // c.and
      default:    return '0;
    endcase
  endfunction

  function automatic word_t move_or_jump(logic adds_or_links, logic [4:0] left, logic [4:0] right);
    if (right != Zero) return r_type(1'b0, 3'b000, left, adds_or_links ? left : Zero, right);  // c.add, c.mv
    if (left != Zero) return i_type(OpJalr, 3'b000, adds_or_links ? Ra : Zero, left, '0);  // c.jalr, c.jr
    return adds_or_links ? i_type(OpSystem, 3'b000, Zero, Zero, 12'd1) : '0;  // c.ebreak
  endfunction

  function automatic word_t upper_immediate(logic [4:0] target, logic [11:0] value);
    if (value == '0) return '0;
    if (target != Sp) return {{8{value[11]}}, value, target, OpLui};  // c.lui
    return i_type(OpImm, 3'b000, Sp, Sp, {value[11:9], value[2:1], value[3], value[0], value[4], 4'b0});
  endfunction

  always_comb begin
    instruction_o = '0;
    unique casez ({c_i[1:0], c_i[15:13]})
      5'b00_000:  // c.addi4spn
      if (c_i[12:5] != '0) begin
        instruction_o = i_type(OpImm, 3'b000, low_reg, Sp,
                               {2'b0, c_i[10:7], c_i[12:11], c_i[5], c_i[6], 2'b0});
      end
      5'b00_010: instruction_o = i_type(OpLoad, 3'b010, low_reg, high_reg, word_offset);  // c.lw
      5'b00_110: instruction_o = store_word(low_reg, high_reg, word_offset);  // c.sw

      5'b01_000: instruction_o = i_type(OpImm, 3'b000, rd, rd, imm);  // c.addi
      5'b01_010: instruction_o = i_type(OpImm, 3'b000, rd, Zero, imm);  // c.li
      5'b01_011: instruction_o = upper_immediate(rd, imm);
      5'b01_100: instruction_o = arithmetic({c_i[12:10], c_i[6:5]}, high_reg, low_reg, imm);
      5'b01_?01:  // c.jal, c.j
      instruction_o = {c_i[12], c_i[8], c_i[10:9], c_i[6], c_i[7], c_i[2], c_i[11], c_i[5:3],
                       {9{c_i[12]}}, c_i[15] ? Zero : Ra, OpJal};
      5'b01_11?:  // c.beqz, c.bnez
      instruction_o = {{4{c_i[12]}}, c_i[6:5], c_i[2], Zero, high_reg, 2'b00, c_i[13],
                       c_i[11:10], c_i[4:3], c_i[12], OpBranch};

      5'b10_000: if (!c_i[12]) instruction_o = i_type(OpImm, 3'b001, rd, rd, imm);  // c.slli
      5'b10_010:  // c.lwsp
      if (rd != Zero) begin
        instruction_o = i_type(OpLoad, 3'b010, rd, Sp, {4'b0, c_i[3:2], c_i[12], c_i[6:4], 2'b0});
      end
      5'b10_100: instruction_o = move_or_jump(c_i[12], rd, rs2);
      5'b10_110: instruction_o = store_word(rs2, Sp, {4'b0, c_i[8:7], c_i[12:9], 2'b0});  // c.swsp
      default: ;
    endcase
  end
endmodule
