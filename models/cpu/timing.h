#pragma once

#include <array>
#include <cstdint>

#include "base/parameters.h"
#include "models/common/cycle.h"
#include "models/cpu/instruction.h"

namespace pqvp::models {

/// The cycles of the pipeline in rtl/cpu: fetch, execute, write back, with full forwarding.
/// An instruction costs the cycles in which it keeps the next one out of the execute stage.
class Timing {
public:
    /// The first fetch after reset.
    static constexpr Cycles reset = 1;
    static constexpr Cycles issue = 1;
    /// After a jump, a taken branch or a trap, what was fetched meanwhile is dropped.
    static constexpr Cycles refetch = 1;
    /// A misaligned access or an AMO uses the data port twice.
    static constexpr Cycles second_access = 1;
    /// One quotient bit a cycle, whatever the operands.
    static constexpr Cycles divider_steps = 32;

    explicit Timing(const Parameters& parameters) {
        const unsigned multiplier_bits = parameters.get("multiplier_bits");
        const Cycles multiplier_steps = multiplier_bits == 32 ? 0 : 32 / multiplier_bits;
        for (std::size_t index = 0; index < cycles_.size(); ++index) {
            const auto op = static_cast<Op>(index);
            const bool jumps =
                op == Op::jal || op == Op::jalr || op == Op::mret || op == Op::fence_i;
            cycles_[index] = issue + (jumps ? refetch : 0) + (is_amo(op) ? second_access : 0) +
                             (is_multiply(op) ? multiplier_steps : 0) +
                             (is_divide(op) ? divider_steps : 0);
        }
    }

    /// For a branch that is not taken, and for an aligned access to memory.
    [[nodiscard]] Cycles of(Op op) const { return cycles_[static_cast<std::size_t>(op)]; }

private:
    std::array<Cycles, static_cast<std::size_t>(Op::mark) + 1> cycles_{};
};

}  // namespace pqvp::models
