#pragma once

#include <vector>

#include "models/cpu/hooks.h"
#include "models/cpu/jit/block.h"
#include "models/cpu/jit/runtime.h"

namespace pqvp::models::jit {

/// Where translated code writes down what the hooks are told after its visit.
class Logs {
public:
    /// A visit logs at most one entry of each kind in a cycle. Any block fits into so many, and
    /// they stay in the host's cache.
    static constexpr Cycles capacity = 2 * Block::max_cycles;

    explicit Logs(const Hooks& hooks)
        : operands_(hooks.on_operands ? capacity : 0),
          flows_(hooks.on_flow.empty() ? 0 : capacity) {}

    [[nodiscard]] bool in_use() const { return !operands_.empty() || !flows_.empty(); }

    [[nodiscard]] LogCursors begin() { return {operands_.data(), flows_.data()}; }

    /// For a visit that began in cycle `start` with `budget`.
    void report(const Hooks& hooks, LogCursors end, Cycle start, std::int64_t budget) {
        if (end.operands != operands_.data()) {
            hooks.on_operands({operands_.data(), end.operands});
        }
        for (FlowEvent& event : std::span{flows_.data(), end.flows}) {
            event.cycle =
                start + Budget::cycles_in(budget - static_cast<std::int64_t>(event.cycle));
            hooks.report(event);
        }
    }

private:
    std::vector<Operands> operands_;
    std::vector<FlowEvent> flows_;
};

}  // namespace pqvp::models::jit
