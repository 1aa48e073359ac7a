#include "platform/leak/cpu_taint.h"

#include <utility>

#include "base/arithmetic.h"
#include "models/cpu/hart.h"

namespace pqvp::platform {
namespace {

using models::Op;

/// Firmware that switches tasks, or leaves by longjmp, makes calls that never return.
constexpr std::size_t deepest_path = 256;

std::uint32_t extended(Op op, std::uint32_t taint) {
    const unsigned spare = op == Op::lb ? 24 : op == Op::lh ? 16 : 0;
    return static_cast<std::uint32_t>(static_cast<std::int32_t>(taint << spare) >> spare);
}

}  // namespace

void CpuTaint::on_step(const models::Step& step) {
    pc_ = step.pc;
    if (!step.trap) {
        registers_[step.instruction.rd] = execute(step);
        registers_[0] = 0;
    }
    pc_ = step.next_pc;
}

CallPath CpuTaint::call_path() const {
    CallPath path = calls_;
    path.push_back(pc_);
    return path;
}

/// Gives the taint of rd.
[[gnu::always_inline]] inline std::uint32_t CpuTaint::execute(const models::Step& step) {
    const models::Instruction& instruction = step.instruction;
    const Op op = instruction.op;
    const Tainted a{step.rs1_value, registers_[instruction.rs1]};
    const Tainted b{step.rs2_value, registers_[instruction.rs2]};

    if (op >= Op::addi && op <= Op::remu) {
        if ((a.taint | b.taint) == 0) {
            return 0;
        }
        return result_taint(op, a, models::is_immediate_alu(op) ? Tainted{instruction.imm} : b);
    }
    if (models::is_branch(op)) {
        if ((a.taint | b.taint) != 0 && comparison_is_secret(op, a, b)) {
            report("branch", "a branch");
        }
    } else if (step.access) {
        return access_memory(step, a, b);
    } else if (op == Op::jal || op == Op::jalr) {
        jump(step);
    } else if (models::is_csr(op)) {
        return access_csr(instruction, op <= Op::csrrc ? a.taint : 0);
    }
    return 0;
}

std::uint32_t CpuTaint::access_memory(const models::Step& step, Tainted base, Tainted data) {
    const models::MemoryAccess& access = *step.access;
    const Op op = step.instruction.op;
    if (base.taint != 0) {
        report("address", access.writes ? "the address of a store" : "the address of a load");
    }

    std::uint32_t loaded = 0;
    if (access.reads) {
        loaded = base.taint != 0
                     ? ~0U
                     : static_cast<std::uint32_t>(memory_.load(access.address, access.size));
    }
    if (access.writes) {
        const bool mixes = models::is_amo(op) && op != Op::amoswap;
        const std::uint64_t stored = mixes ? result_taint(op, {0, loaded}, data) : data.taint;
        if (ram_.contains(access.address, access.size)) {
            memory_.store(access.address, access.size, stored);
        } else if ((stored & low_bits(8 * access.size)) != 0) {
            const Window* device = address_map_.at(access.address);
            report("register", "the value written to " + device->name_at(access.address));
        }
    }
    return extended(op, loaded);
}

std::uint32_t CpuTaint::access_csr(const models::Instruction& instruction, std::uint32_t taint) {
    if (instruction.imm == models::csr::mscratch) {
        const bool replaces = instruction.op == Op::csrrw || instruction.op == Op::csrrwi;
        return std::exchange(mscratch_, replaces ? taint : mscratch_ | taint);
    }
    if (taint != 0) {
        report("register", "the value written to a CSR");
    }
    return 0;
}

void CpuTaint::jump(const models::Step& step) {
    if (registers_[step.instruction.rs1] != 0) {
        report("branch", "the target of a jump");
    }
    if (step.instruction.is_call()) {
        if (calls_.size() == deepest_path) {
            calls_.erase(calls_.begin());
        }
        calls_.push_back(step.pc);
    } else if (step.instruction.is_return() && !calls_.empty()) {
        calls_.pop_back();
    }
}

void CpuTaint::report(std::string_view kind, std::string_view subject) {
    findings_.add(kind, std::string{subject}, call_path());
}

}  // namespace pqvp::platform
