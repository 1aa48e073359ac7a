#include "models/cpu/jit/execute_rights.h"

#include <utility>

namespace pqvp::models::jit {

std::uint32_t ExecuteRights::look_up(const Machine& machine) {
    const Hart& hart = machine.hart;
    if (std::exchange(pmp_changes_, machine.memory.pmp_changes()) != machine.memory.pmp_changes()) {
        by_mode_ = {};
    }
    std::optional<std::uint32_t>& number = by_mode_[hart.mode == Mode::user ? 1 : 0];
    if (!number) {
        Edges edges;
        for (std::uint64_t next = 0; next >> 32 == 0;) {
            const auto address = static_cast<std::uint32_t>(next);
            const auto [range, rights] = hart.pmp.span_at(address, hart.mode);
            if (((rights & Pmp::execute) != 0) != (edges.size() % 2 != 0)) {
                edges.push_back(address);
            }
            next = range.base + range.size;
        }
        number = numbers_.try_emplace(std::move(edges), numbers_.size()).first->second;
    }
    return *number;
}

}  // namespace pqvp::models::jit
