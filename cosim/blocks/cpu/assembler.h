#pragma once

#include <cstdint>
#include <span>

#include "base/bytes.h"

namespace pqvp::cosim {

/// Lays out RV32 machine code by instruction format, with names for the few instructions that
/// hold a random program together.
class Assembler {
public:
    using Word = std::uint32_t;

    enum Opcode : Word {
        op_load = 0x03,
        op_misc_mem = 0x0f,
        op_imm = 0x13,
        op_auipc = 0x17,
        op_store = 0x23,
        op_amo = 0x2f,
        op_reg = 0x33,
        op_lui = 0x37,
        op_branch = 0x63,
        op_jalr = 0x67,
        op_jal = 0x6f,
        op_system = 0x73
    };

    static constexpr Word beq = 0, bne = 1, blt = 4;
    static constexpr Word csrrw = 1, csrrs = 2, csrrc = 3, csrrsi = 6, csrrci = 7;
    static constexpr Word ecall = 0x73, ebreak = 0x0010'0073, wfi = 0x1050'0073, mret = 0x3020'0073,
                          fence_i = 0x100f;

    explicit Assembler(Word base) : base_{base} {}

    [[nodiscard]] Word here() const { return base_ + static_cast<Word>(code_.size()); }
    [[nodiscard]] const Bytes& code() const { return code_; }

    /// Takes two bytes if `bits` is compressed.
    void emit(Word bits) {
        const Word address = here();
        code_.resize(code_.size() + (bits % 4 == 3 ? 4 : 2));
        store_little_endian(std::span{code_}.subspan(address - base_), bits);
    }

    void r_type(Opcode opcode, Word funct3, Word funct7, Word rd, Word rs1, Word rs2) {
        i_type(opcode, funct3, rd, rs1, funct7 << 5 | rs2);
    }
    void i_type(Opcode opcode, Word funct3, Word rd, Word rs1, Word imm) {
        emit(imm << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | opcode);
    }
    void u_type(Opcode opcode, Word rd, Word imm) { emit((imm & ~0xfffU) | rd << 7 | opcode); }

    void load(Word funct3, Word rd, Word base, Word offset) {
        i_type(op_load, funct3, rd, base, offset);
    }
    void store(Word funct3, Word source, Word base, Word offset) {
        r_type(op_store, funct3, offset >> 5, offset % 32, base, source);
    }
    void lw(Word rd, Word base, Word offset) { load(2, rd, base, offset); }
    void sw(Word source, Word base, Word offset) { store(2, source, base, offset); }
    void addi(Word rd, Word rs1, Word imm) { i_type(op_imm, 0, rd, rs1, imm); }
    void slli(Word rd, Word rs1, Word count) { i_type(op_imm, 1, rd, rs1, count); }
    void srli(Word rd, Word rs1, Word count) { i_type(op_imm, 5, rd, rs1, count); }
    void ori(Word rd, Word rs1, Word imm) { i_type(op_imm, 6, rd, rs1, imm); }
    void andi(Word rd, Word rs1, Word imm) { i_type(op_imm, 7, rd, rs1, imm); }
    void add(Word rd, Word rs1, Word rs2) { r_type(op_reg, 0, 0, rd, rs1, rs2); }
    void jalr(Word rd, Word rs1, Word offset) { i_type(op_jalr, 0, rd, rs1, offset); }
    void csr(Word funct3, Word rd, Word number, Word source) {
        i_type(op_system, funct3, rd, source, number);
    }

    /// Always eight bytes.
    void li(Word rd, Word value) {
        u_type(op_lui, rd, value + 0x800);
        addi(rd, rd, value);
    }

    /// These two give their own address, for aim().
    Word branch(Word funct3, Word rs1, Word rs2) {
        r_type(op_branch, funct3, 0, 0, rs1, rs2);
        return here() - 4;
    }
    Word jal(Word rd) {
        u_type(op_jal, rd, 0);
        return here() - 4;
    }

    /// Fills in the offset of the branch or `jal` at `jump`.
    void aim(Word jump, Word target) {
        const auto place = std::span{code_}.subspan(jump - base_, 4);
        const auto bits = static_cast<Word>(load_little_endian(place));
        const Word offset = target - jump;
        const Word sign = offset & 0x8000'0000;
        const Word fields =
            bits % 128 == op_jal
                ? (offset & 0x7fe) << 20 | (offset & 0x800) << 9 | (offset & 0xf'f000)
                : (offset & 0x7e0) << 20 | (offset & 0x1e) << 7 | (offset & 0x800) >> 4;
        store_little_endian(place, bits | sign | fields);
    }

private:
    Word base_;
    Bytes code_;
};

}  // namespace pqvp::cosim
