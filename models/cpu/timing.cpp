#include "models/cpu/timing.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace pqvp::models {

InstructionKind kind_of(Op op) {
    using enum InstructionKind;
    switch (op) {
        case Op::illegal: return trap;
        case Op::jal: return jump;
        case Op::jalr: return jump_register;
        case Op::slli:
        case Op::srli:
        case Op::srai:
        case Op::sll:
        case Op::srl:
        case Op::sra: return shift;
        case Op::mul: return multiply;
        case Op::lr: return load;
        case Op::sc: return store;
        case Op::fence_i: return fence_i;
        case Op::mret: return mret;
        case Op::fence:
        case Op::ecall:
        case Op::ebreak:
        case Op::wfi: return system;
        default: break;
    }
    // The first that fits counts.
    for (const auto& [fits, kind] : {std::pair{is_crypto(op), crypto},
                                     {is_bit_operation(op), bit_manipulation},
                                     {is_multiply(op), multiply_high},
                                     {is_divide(op), divide},
                                     {is_load(op), load},
                                     {is_store(op), store},
                                     {is_amo(op), atomic},
                                     {is_branch(op), branch},
                                     {is_csr(op), csr}}) {
        if (fits) {
            return kind;
        }
    }
    return alu;
}

CoreDescription::CoreDescription() {
    using enum InstructionKind;
    cycles.fill(Timing::issue);
    for (const InstructionKind kind : {branch_taken, jump, jump_register, fence_i, mret, trap}) {
        (*this)[kind] += Timing::refetch;
    }
    (*this)[atomic] += 1;   // It uses the data port twice.
    (*this)[divide] += 32;  // One quotient bit a cycle, whatever the operands.
}

Timing::Timing(const CoreDescription& description, const Parameters& cpu)
    : core{description},
      taken{core[InstructionKind::branch_taken] - core[InstructionKind::branch]} {
    const unsigned multiplier_bits = cpu.get("multiplier_bits");
    if (multiplier_bits != 32 && core.name != CoreDescription::own_name) {
        throw InputError{"cpu.multiplier_bits is for the core {}; {} has a multiplier of its own",
                         CoreDescription::own_name, core.name};
    }
    const Cycles multiplier_steps = multiplier_bits == 32 ? 0 : 32 / multiplier_bits;
    for (std::size_t index = 0; index < cycles_.size(); ++index) {
        const auto op = static_cast<Op>(index);
        cycles_[index] = core.exceptions.contains(op)
                             ? core.exceptions.at(op)
                             : core[kind_of(op)] + (is_multiply(op) ? multiplier_steps : 0);
    }
}

Cycles Timing::stall(Pipeline& pipeline, std::uint32_t pc, const Instruction& instruction,
                     Cycles fetch_wait, Cycles data_wait) const {
    const bool uses_load = pipeline.loading != 0 && (pipeline.loading == instruction.rs1 ||
                                                     pipeline.loading == instruction.rs2);
    const Cycles hazard = uses_load ? core.load_use : 0;
    pipeline.loading = (core.load_use != 0 && is_load(instruction.op) ? instruction.rd : 0U) & 31;
    if (core.prefetch_words == 0) {
        return std::max(fetch_wait, hazard);
    }

    // The prefetcher works in each cycle, and has had the last of the instruction before.
    const Cycles word_time = 1 + fetch_wait;
    const unsigned words_touched = pc % 4 + instruction.length > 4 ? 2 : 1;
    const unsigned new_words = words_touched - (pipeline.flows != 0 && pc % 4 != 0 ? 1 : 0);
    const Cycles needed = new_words * word_time;
    const Cycles done = 1 + pipeline.lead;
    const Cycles stall = std::max(hazard, needed - std::min(needed, done));

    // With no wait it keeps up anyway, and fewer states mean fewer translations.
    const Cycles most = fetch_wait == 0 ? 1 : core.prefetch_words * word_time;
    const Cycles ahead = done + stall - needed + of(instruction.op) + data_wait;
    pipeline.lead = (std::min({ahead, most, Cycles{0x4000}}) - 1) & 0x3fff;
    pipeline.flows = 1;
    return stall;
}

}  // namespace pqvp::models
