#include <fmt/core.h>

#include <array>

#include "models/cpu/hart.h"
#include "models/cpu/instruction.h"

namespace pqvp::models {
namespace {

// clang-format off
constexpr std::array mnemonics{
    "illegal",
    "lui", "auipc", "jal", "jalr",
    "beq", "bne", "blt", "bge", "bltu", "bgeu",
    "lb", "lh", "lw", "lbu", "lhu",
    "sb", "sh", "sw",
    "add", "sub", "sll", "slt", "sltu", "xor", "srl", "sra", "or", "and",
    "addi", "slti", "sltiu", "xori", "ori", "andi", "slli", "srli", "srai",
    "rori", "bclri", "bexti", "binvi", "bseti",
    "sh1add", "sh2add", "sh3add", "andn", "orn", "xnor", "min", "minu", "max", "maxu", "rol", "ror",
    "bclr", "bext", "binv", "bset", "clmul", "clmulh", "clmulr", "pack", "packh", "xperm4", "xperm8",
    "clz", "ctz", "cpop", "sext.b", "sext.h", "zext.h", "orc.b", "rev8", "brev8", "zip", "unzip",
    "sha256sig0", "sha256sig1", "sha256sum0", "sha256sum1",
    "sha512sig0h", "sha512sig0l", "sha512sig1h", "sha512sig1l", "sha512sum0r", "sha512sum1r",
    "aes32esi", "aes32esmi", "aes32dsi", "aes32dsmi",
    "mul", "mulh", "mulhsu", "mulhu",
    "div", "divu", "rem", "remu",
    "lr.w", "sc.w", "amoswap.w", "amoadd.w", "amoxor.w", "amoand.w", "amoor.w", "amomin.w",
    "amomax.w", "amominu.w", "amomaxu.w",
    "csrrw", "csrrs", "csrrc", "csrrwi", "csrrsi", "csrrci",
    "fence", "fence.i", "ecall", "ebreak", "mret", "wfi",
    "slti"};
// clang-format on
static_assert(mnemonics.size() == op_count);

std::string csr_name(unsigned number) {
    for (const csr::Name& known : csr::names()) {
        if (known.number == number) {
            return std::string{known.name};
        }
    }
    return fmt::format("{:#x}", number);
}

std::string operands(const Instruction& instruction, std::uint32_t pc) {
    const Op op = instruction.op;
    const char* rd = register_name(instruction.rd);
    const char* rs1 = register_name(instruction.rs1);
    const char* rs2 = register_name(instruction.rs2);
    const auto imm = static_cast<std::int32_t>(instruction.imm);

    if (op == Op::illegal) {
        return fmt::format("0x{:0{}x}", instruction.bits, 2 * instruction.length);
    }
    if (op == Op::lui || op == Op::auipc) {
        return fmt::format("{}, {:#x}", rd, instruction.imm >> 12);
    }
    if (op == Op::jal) {
        return fmt::format("{}, {:#x}", rd, pc + instruction.imm);
    }
    if (is_branch(op)) {
        return fmt::format("{}, {}, {:#x}", rs1, rs2, pc + instruction.imm);
    }
    if (op == Op::jalr || is_load(op) || is_store(op)) {
        return fmt::format("{}, {}({})", is_store(op) ? rs2 : rd, imm, rs1);
    }
    if (is_immediate_alu(op) || op == Op::mark) {
        return fmt::format("{}, {}, {}", rd, rs1, imm);
    }
    if (is_unary(op)) {
        return fmt::format("{}, {}", rd, rs1);
    }
    if (is_aes(op)) {
        return fmt::format("{}, {}, {}, {}", rd, rs1, rs2, imm);
    }
    if (op == Op::lr) {
        return fmt::format("{}, ({})", rd, rs1);
    }
    if (op == Op::sc || is_amo(op)) {
        return fmt::format("{}, {}, ({})", rd, rs2, rs1);
    }
    if (is_csr(op)) {
        return fmt::format("{}, {}, {}", rd, csr_name(instruction.imm),
                           op >= Op::csrrwi ? std::to_string(instruction.csr_source()) : rs1);
    }
    return op >= Op::fence ? "" : fmt::format("{}, {}, {}", rd, rs1, rs2);
}

}  // namespace

std::string_view mnemonic_of(Op op) {
    return mnemonics.at(static_cast<std::size_t>(op));
}

std::string disassemble(const Instruction& instruction, std::uint32_t pc) {
    const std::string mnemonic{mnemonic_of(instruction.op)};
    const std::string rest = operands(instruction, pc);
    return rest.empty() ? mnemonic : mnemonic + " " + rest;
}

const char* register_name(unsigned index) {
    static constexpr std::array names{"zero", "ra", "sp",  "gp",  "tp", "t0", "t1", "t2",
                                      "s0",   "s1", "a0",  "a1",  "a2", "a3", "a4", "a5",
                                      "a6",   "a7", "s2",  "s3",  "s4", "s5", "s6", "s7",
                                      "s8",   "s9", "s10", "s11", "t3", "t4", "t5", "t6"};
    return names.at(index);
}

}  // namespace pqvp::models
