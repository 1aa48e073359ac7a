#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "models/common/cycle.h"
#include "models/cpu/trap.h"

namespace pqvp::models {

/// The interrupt wires. A change is announced with its cycle, which may still lie ahead.
class InterruptInputs {
public:
    void drive(Interrupt input, bool level, Cycle from) {
        const Change change{from, 1U << static_cast<unsigned>(input), level};
        // What a wire is told last holds, even over a change that was announced for later.
        std::erase_if(changes_,
                      [&](const Change& c) { return c.bit == change.bit && c.from >= from; });
        changes_.push_back(change);
        next_change_ = std::min(next_change_, from);
    }

    /// No change is due before this cycle.
    [[nodiscard]] Cycle next_change() const { return next_change_; }

    /// The levels as bits of `mip`. `now` never goes back.
    std::uint32_t levels_at(Cycle now) {
        if (next_change_ <= now) {
            apply_changes(now);
        }
        return levels_;
    }

private:
    struct Change {
        Cycle from;
        std::uint32_t bit;
        bool level;
    };

    void apply_changes(Cycle now) {
        next_change_ = never;
        for (const Change& change : changes_) {
            if (change.from > now) {
                next_change_ = std::min(next_change_, change.from);
            } else {
                levels_ = change.level ? levels_ | change.bit : levels_ & ~change.bit;
            }
        }
        std::erase_if(changes_, [now](const Change& change) { return change.from <= now; });
    }

    std::vector<Change> changes_;
    Cycle next_change_ = never;
    std::uint32_t levels_ = 0;
};

}  // namespace pqvp::models
