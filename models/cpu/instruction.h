#pragma once

#include <cstdint>
#include <string>

namespace pqvp::models {

// clang-format off
/// RV32IMAC with Zicsr and Zifencei. A compressed instruction decodes to the one it stands for.
enum class Op : std::uint8_t {
    illegal,
    lui, auipc, jal, jalr,
    beq, bne, blt, bge, bltu, bgeu,
    lb, lh, lw, lbu, lhu,
    sb, sh, sw,
    addi, slti, sltiu, xori, ori, andi, slli, srli, srai,
    add, sub, sll, slt, sltu, xor_, srl, sra, or_, and_,
    mul, mulh, mulhsu, mulhu,
    div, divu, rem, remu,
    lr, sc, amoswap, amoadd, amoxor, amoand, amoor, amomin, amomax, amominu, amomaxu,
    csrrw, csrrs, csrrc, csrrwi, csrrsi, csrrci,
    fence, fence_i, ecall, ebreak, mret, wfi,
    mark,  ///< `slti x0, rs1, imm`
};
// clang-format on

constexpr bool is_branch(Op op) {
    return op >= Op::beq && op <= Op::bgeu;
}
constexpr bool is_load(Op op) {
    return op >= Op::lb && op <= Op::lhu;
}
constexpr bool is_store(Op op) {
    return op >= Op::sb && op <= Op::sw;
}
constexpr bool is_immediate_alu(Op op) {
    return op >= Op::addi && op <= Op::srai;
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
    std::uint32_t imm = 0;   ///< Sign-extended. For a CSR instruction, the CSR's number.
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
        return rd == reg::sp &&
               !(op >= Op::addi && op <= Op::remu && (rs1 == reg::sp || rs2 == reg::sp));
    }
};

constexpr bool is_compressed(std::uint32_t bits) {
    return (bits & 3) != 3;
}

/// Ignores the upper half of `bits` if the lower is a compressed instruction.
Instruction decode(std::uint32_t bits);

/// Assembly text, such as "lw a0, 8(sp)". Jump targets are absolute.
std::string disassemble(const Instruction& instruction, std::uint32_t pc);

/// The ABI name of an integer register.
const char* register_name(unsigned index);

}  // namespace pqvp::models
