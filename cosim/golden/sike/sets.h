#pragma once

#include <array>
#include <cstddef>

namespace pqvp::golden::sike {

/// x(P), x(Q) and x(P - Q) in big-endian hex, each as its real and its imaginary part.
using BasisText = std::array<const char*, 6>;

/// A parameter set of the specification: p = 2^e2 * 3^e3 - 1, and the bases of E: A = 6.
struct Set {
    long prime_bits;
    long e2;
    long e3;
    std::size_t secret_size;
    BasisText basis2;
    BasisText basis3;
};

extern const std::array<Set, 4> sets;

}  // namespace pqvp::golden::sike
