#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "models/cpu/machine.h"

namespace pqvp::models::jit {

/// Numbers each set of addresses that the hart has been allowed to execute. Code is translated for
/// one such set, so it needs no check of its own, and outlives a switch of mode or task.
class ExecuteRights {
public:
    static constexpr std::uint32_t limit = 1U << (31 - Pipeline::width);  ///< Of an Origin.

    /// That of the hart's mode and PMP. 0 stands for all addresses.
    std::uint32_t current(const Machine& machine) {
        return machine.hart.pmp.restricts(machine.hart.mode) ? look_up(machine) : 0;
    }

    /// Then current() may not be asked before clear().
    [[nodiscard]] bool is_full() const { return numbers_.size() == limit; }
    void clear() { *this = {}; }

private:
    /// The addresses at which the right begins and ends in turn.
    using Edges = std::vector<std::uint32_t>;

    std::uint32_t look_up(const Machine& machine);

    std::map<Edges, std::uint32_t> numbers_{{Edges{0}, 0}};
    std::uint64_t pmp_changes_ = 0;
    std::array<std::optional<std::uint32_t>, 2> by_mode_;
};

}  // namespace pqvp::models::jit
