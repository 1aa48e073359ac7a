#pragma once

#include <set>
#include <string>

#include "platform/formats/rdl/register_map.h"

namespace pqvp::platform {

struct Board;
struct Instance;

/// An instance that has both a user's SystemC model and the user's RTL.
struct Pair {
    /// Reads its SystemRDL file, if it has one. Throws InputError, with the board's line.
    Pair(const Board& board, const Instance& instance);

    std::string name;
    RegisterMap map;
    std::set<std::uint64_t> exempt;  ///< The offsets of bytes whose accesses are not compared.

    /// "chacha.status", or "chacha+0x80" where the map has no register.
    [[nodiscard]] std::string name_at(std::uint32_t offset, bool is_write) const;

    /// The bits of a read from `offset` that are `dontcompare`.
    [[nodiscard]] std::uint32_t ignored_at(std::uint32_t offset) const;
};

}  // namespace pqvp::platform
