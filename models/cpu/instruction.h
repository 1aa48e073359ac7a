#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "models/cpu/isa.h"

namespace pqvp::models {

// clang-format off
/// A compressed instruction decodes to the one it stands for.
enum class Op : std::uint8_t {
    illegal,
    lui, auipc, jal, jalr,
    beq, bne, blt, bge, bltu, bgeu,
    lb, lh, lw, lbu, lhu,
    sb, sh, sw,
    add, sub, sll, slt, sltu, xor_, srl, sra, or_, and_,
    addi, slti, sltiu, xori, ori, andi, slli, srli, srai,
    rori, bclri, bexti, binvi, bseti,
    sh1add, sh2add, sh3add, andn, orn, xnor, min, minu, max, maxu, rol, ror,
    bclr, bext, binv, bset, clmul, clmulh, clmulr, pack, packh, xperm4, xperm8,
    clz, ctz, cpop, sext_b, sext_h, zext_h, orc_b, rev8, brev8, zip, unzip,
    sha256sig0, sha256sig1, sha256sum0, sha256sum1,
    sha512sig0h, sha512sig0l, sha512sig1h, sha512sig1l, sha512sum0r, sha512sum1r,
    aes32esi, aes32esmi, aes32dsi, aes32dsmi,
    mul, mulh, mulhsu, mulhu,
    div, divu, rem, remu,
    lr, sc, amoswap, amoadd, amoxor, amoand, amoor, amomin, amomax, amominu, amomaxu,
    csrrw, csrrs, csrrc, csrrwi, csrrsi, csrrci,
    fence, fence_i, ecall, ebreak, mret, wfi,
    mark,  ///< `slti x0, rs1, imm`
};
// clang-format on

inline constexpr std::size_t op_count = static_cast<std::size_t>(Op::mark) + 1;

constexpr bool is_branch(Op op) {
    return op >= Op::beq && op <= Op::bgeu;
}
constexpr bool is_load(Op op) {
    return op >= Op::lb && op <= Op::lhu;
}
constexpr bool is_store(Op op) {
    return op >= Op::sb && op <= Op::sw;
}
/// Whether it computes rd from registers and an immediate alone.
constexpr bool is_arithmetic(Op op) {
    return op >= Op::add && op <= Op::remu;
}
constexpr bool is_immediate_alu(Op op) {
    return op >= Op::addi && op <= Op::bseti;
}
/// Of the bit-manipulation or the scalar crypto extensions.
constexpr bool is_bit_operation(Op op) {
    return op >= Op::rori && op <= Op::aes32dsmi;
}
constexpr bool is_unary(Op op) {
    return op >= Op::clz && op <= Op::sha256sum1;
}
constexpr bool is_crypto(Op op) {
    return op >= Op::sha256sig0 && op <= Op::aes32dsmi;
}
constexpr bool is_aes(Op op) {
    return op >= Op::aes32esi && op <= Op::aes32dsmi;
}
constexpr bool is_multiply(Op op) {
    return op >= Op::mul && op <= Op::mulhu;
}
constexpr bool is_divide(Op op) {
    return op >= Op::div && op <= Op::remu;
}
constexpr bool is_amo(Op op) {
    return op >= Op::amoswap && op <= Op::amomaxu;
}
constexpr bool is_csr(Op op) {
    return op >= Op::csrrw && op <= Op::csrrci;
}

/// The bytes that a load, a store or an atomic instruction moves.
constexpr unsigned access_size(Op op) {
    switch (op) {
        case Op::lb:
        case Op::lbu:
        case Op::sb: return 1;
        case Op::lh:
        case Op::lhu:
        case Op::sh: return 2;
        default: return 4;
    }
}

namespace reg {
inline constexpr unsigned zero = 0, ra = 1, sp = 2, t0 = 5, s0 = 8, a0 = 10, a1 = 11;
}

/// A register field that the instruction does not use is 0.
struct Instruction {
    std::uint32_t bits = 0;  ///< As fetched; the upper half is 0 if compressed.
    std::uint32_t imm = 0;   ///< Sign-extended. Or a CSR's number, or the byte for AES.
    Op op = Op::illegal;
    std::uint8_t rd = 0;
    std::uint8_t rs1 = 0;
    std::uint8_t rs2 = 0;
    std::uint8_t length = 2;

    /// What a CSR instruction has in its rs1 field: a register's number, or the operand itself.
    [[nodiscard]] constexpr std::uint32_t csr_source() const { return (bits >> 15) & 31; }

    /// By the calling convention, ra and t0 hold return addresses.
    [[nodiscard]] constexpr bool is_call() const {
        return (op == Op::jal || op == Op::jalr) && (rd == reg::ra || rd == reg::t0);
    }
    [[nodiscard]] constexpr bool is_return() const {
        return op == Op::jalr && rd == reg::zero && (rs1 == reg::ra || rs1 == reg::t0);
    }

    /// Whether it gives sp a new value, and not one that is computed from the old.
    [[nodiscard]] constexpr bool switches_stack() const {
        return rd == reg::sp && !(is_arithmetic(op) && (rs1 == reg::sp || rs2 == reg::sp));
    }

    /// For a CSR instruction.
    [[nodiscard]] constexpr bool writes_csr() const {
        return op == Op::csrrw || op == Op::csrrwi || csr_source() != 0;
    }
};

constexpr bool is_compressed(std::uint32_t bits) {
    return (bits & 3) != 3;
}

/// Ignores the upper half of `bits` if the lower is a compressed instruction.
Instruction decode(std::uint32_t bits, Isa isa = Isa::all());

/// The extension that a hart with `isa` lacks for this instruction, such as "F" or "Zbb or Zbkb".
std::optional<std::string> missing_extension(std::uint32_t bits, Isa isa);

std::string_view mnemonic_of(Op op);

/// Assembly text, such as "lw a0, 8(sp)". Jump targets are absolute.
std::string disassemble(const Instruction& instruction, std::uint32_t pc);

/// The ABI name of an integer register.
const char* register_name(unsigned index);

}  // namespace pqvp::models
