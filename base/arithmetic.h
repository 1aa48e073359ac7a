#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

namespace pqvp {

template <std::unsigned_integral T>
constexpr T ceil_div(T dividend, std::type_identity_t<T> divisor) {
    return dividend / divisor + (dividend % divisor != 0 ? 1 : 0);
}

/// A word with its `count` lowest bits set, for `count` up to 64.
constexpr std::uint64_t low_bits(unsigned count) {
    return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

}  // namespace pqvp
