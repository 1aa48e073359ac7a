#pragma once

#include <bit>
#include <cstdint>

#include "models/common/storage.h"
#include "models/cpu/instruction.h"

namespace pqvp::models {

/// Decoded instructions by address. An entry is checked against the bits that were fetched, so
/// none is ever stale.
class DecodeCache {
public:
    explicit DecodeCache(Isa isa = Isa::all()) : isa_{isa} {}

    const Instruction& get(std::uint32_t pc, std::uint32_t fetched) {
        Entry& entry = entries_[pc / 2 % size];
        const std::uint64_t tag = std::uint64_t{fetched} + 1;
        if (entry.tag != tag) [[unlikely]] {
            entry = {tag, decode(fetched, isa_)};
        }
        return entry.instruction;
    }

private:
    static constexpr std::size_t size = 16384;

    struct Entry {
        std::uint64_t tag;  ///< 0 until it is used.
        Instruction instruction;
    };

    Isa isa_;
    Storage storage_{size * sizeof(Entry)};
    Entry* entries_ = std::bit_cast<Entry*>(storage_.bytes().data());
};

}  // namespace pqvp::models
