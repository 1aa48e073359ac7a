#pragma once

#include <array>
#include <cstdint>

#include "models/cpu/instruction.h"

namespace pqvp::models {

/// Decoded instructions by address. An entry is checked against the bits that were fetched, so
/// none is ever stale.
class DecodeCache {
public:
    explicit DecodeCache(Isa isa = Isa::all()) : isa_{isa} {}

    const Instruction& get(std::uint32_t pc, std::uint32_t fetched) {
        Entry& entry = entries_[pc / 2 % entries_.size()];
        if (entry.fetched != fetched) [[unlikely]] {
            entry = {fetched, decode(fetched, isa_)};
        }
        return entry.instruction;
    }

private:
    struct Entry {
        std::uint32_t fetched = 0;
        Instruction instruction;
    };

    Isa isa_;
    std::array<Entry, 16384> entries_{};
};

}  // namespace pqvp::models
