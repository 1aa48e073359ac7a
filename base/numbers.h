#pragma once

#include <cstdint>
#include <string_view>

namespace pqvp {

/// A whole number as people type it: 1000000, 1_000_000, 1e6 or 0xf4240. Throws InputError.
std::uint64_t parse_number(std::string_view text);

}  // namespace pqvp
