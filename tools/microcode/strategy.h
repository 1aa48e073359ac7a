#pragma once

#include <vector>

namespace pqvp::microcode {

/// An optimal strategy for a chain of isogenies (De Feo, Jao and Plût).
///
/// With n isogenies to go from a point, keep it, multiply a copy `splits[n]` times, walk the
/// n - splits[n] isogenies of that copy, and then the rest from the kept point's image.
struct Strategy {
    std::vector<unsigned> splits;
    unsigned long cost;
};

/// `multiply` is the cost of one multiplication by the degree, and `map` that of mapping a point.
Strategy optimal_strategy(unsigned isogenies, unsigned multiply, unsigned map);

}  // namespace pqvp::microcode
