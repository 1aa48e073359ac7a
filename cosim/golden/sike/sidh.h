// The key exchange under SIKE, on Montgomery curves y² = x³ + A x² + x.
#pragma once

#include <array>
#include <vector>

#include "cosim/golden/sike/curve.h"

namespace pqvp::golden::sike {

/// x(P), x(Q) and x(P - Q). They fix the curve.
using Basis = std::array<Element, 3>;

/// P and Q have the order prime^exponent.
struct Torsion {
    long prime;
    long exponent;
};

struct WalkEnd {
    Curve curve;
    std::vector<Element> images;
};

/// The isogeny with the kernel P + [scalar]Q, applied to the points with the x in `carried`.
/// Throws Degenerate if the basis has no such isogeny.
WalkEnd walk(const Basis& basis, const Torsion& torsion, const NTL::ZZ& scalar,
             std::vector<Element> carried = {});

/// The curve is smooth, [2^(e2 - 1)]Q is (0, 0), and [2^(e2 - 1)]P is another point of order 2.
/// Then every scalar has a walk.
bool is_sound(const Basis& basis, long e2);

}  // namespace pqvp::golden::sike
