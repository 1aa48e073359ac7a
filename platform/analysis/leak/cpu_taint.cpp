#include "platform/analysis/leak/cpu_taint.h"

#include <utility>

#include "base/arithmetic.h"

namespace pqvp::platform {
namespace {

using models::Op;
using models::Operands;

/// Firmware that switches tasks, or leaves by longjmp, makes calls that never return.
constexpr std::size_t deepest_path = 256;

/// Of the CSR `seed`. Its status is public.
constexpr std::uint32_t entropy_bits = 0xffff;

std::uint32_t extended(Op op, std::uint32_t taint) {
    const unsigned spare = op == Op::lb ? 24 : op == Op::lh ? 16 : 0;
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(taint << spare) >> spare);
}

std::uint32_t address_of(const Operands& step) {
    return step.rs1_value + step.instruction->imm;
}

}  // namespace

/// Gives the taint of rd.
[[gnu::always_inline]] inline std::uint32_t CpuTaint::execute(const Operands& step) {
    const models::Instruction& instruction = *step.instruction;
    const Op op = instruction.op;
    const Tainted a{step.rs1_value, registers_[instruction.rs1]};
    const Tainted b{step.rs2_value, registers_[instruction.rs2]};

    if (models::is_arithmetic(op)) {
        if ((a.taint | b.taint) == 0) {
            return 0;
        }
        if (models::is_divide(op)) [[unlikely]] {
            report(step, "division", "an operand of a division");
        }
        return result_taint(op, a, models::is_immediate_alu(op) ? Tainted{instruction.imm} : b,
                            instruction.imm);
    }
    if (models::is_load(op) || op == Op::lr) {
        return load(step, a);
    }
    if (models::is_store(op)) {
        store(step, a, b.taint);
    } else if (models::is_branch(op)) {
        if ((a.taint | b.taint) != 0 && comparison_is_secret(op, a, b)) {
            report(step, "branch", "a branch");
        }
    } else if (op == Op::jal || op == Op::jalr) {
        jump(step);
    } else if (op == Op::sc || models::is_amo(op)) {
        return atomic(step, a, b);
    } else if (models::is_csr(op)) {
        return access_csr(step, op <= Op::csrrc ? a.taint : 0);
    }
    return 0;
}

void CpuTaint::follow(std::span<const Operands> batch) {
    for (const Operands& step : batch) {
        registers_[step.instruction->rd] = execute(step);
        registers_[0] = 0;
    }
}

inline std::uint32_t CpuTaint::load(const Operands& step, Tainted base) {
    if (base.taint != 0) [[unlikely]] {
        report(step, "address", "the address of a load");
    }
    return loaded_taint(step, base);
}

inline std::uint32_t CpuTaint::loaded_taint(const Operands& step, Tainted base) {
    const Op op = step.instruction->op;
    if (base.taint != 0) [[unlikely]] {
        return ~0U;
    }
    return extended(
        op, static_cast<std::uint32_t>(memory_.read(address_of(step), models::access_size(op))));
}

inline void CpuTaint::store(const Operands& step, Tainted base, std::uint32_t taint) {
    const std::uint32_t address = address_of(step);
    const unsigned size = models::access_size(step.instruction->op);
    if (base.taint != 0) [[unlikely]] {
        report(step, "address", "the address of a store");
    }
    if (ram_.contains(address, size) || address_map_.at(address)->is_memory()) {
        memory_.store(address, size, taint);
    } else if ((taint & low_bits(8 * size)) != 0) {
        report(step, "register",
               "the value written to " + address_map_.at(address)->name_at(address));
    }
}

std::uint32_t CpuTaint::atomic(const Operands& step, Tainted base, Tainted data) {
    const Op op = step.instruction->op;
    const std::uint32_t old = loaded_taint(step, base);
    if (op == Op::sc) {
        store(step, base, old | data.taint);  // It may have failed.
        return 0;
    }
    store(step, base, op == Op::amoswap ? data.taint : result_taint(op, {0, old}, data));
    return old;
}

std::uint32_t CpuTaint::access_csr(const Operands& step, std::uint32_t taint) {
    const models::Instruction& instruction = *step.instruction;
    if (instruction.imm == models::csr::mscratch) {
        const bool replaces = instruction.op == Op::csrrw || instruction.op == Op::csrrwi;
        return std::exchange(mscratch_, replaces ? taint : mscratch_ | taint);
    }
    if (instruction.imm == models::csr::seed) {
        return entropy_bits;  // What is written is ignored.
    }
    if (taint != 0) {
        report(step, "register", "the value written to a CSR");
    }
    return 0;
}

void CpuTaint::jump(const Operands& step) {
    if (registers_[step.instruction->rs1] != 0) {
        report(step, "branch", "the target of a jump");
    }
    if (step.instruction->is_call()) {
        if (calls_.size() == deepest_path) {
            calls_.erase(calls_.begin());
        }
        calls_.push_back(step.pc);
    } else if (step.instruction->is_return() && !calls_.empty()) {
        calls_.pop_back();
    }
}

CallPath CpuTaint::path_to(std::uint32_t pc) const {
    CallPath path = calls_;
    path.push_back(pc);
    return path;
}

void CpuTaint::report(const Operands& step, std::string_view kind, std::string_view subject) {
    findings_.add(kind, std::string{subject}, path_to(step.pc));
}

}  // namespace pqvp::platform
