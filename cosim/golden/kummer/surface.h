#pragma once

#include <NTL/mat_ZZ_p.h>

#include <optional>

#include "cosim/golden/kummer/jacobian.h"

namespace pqvp::golden::kummer {

/// A divisor on y² = sign f(x): the curve for 1, and its twist for -1.
struct Lift {
    long sign;
    Divisor divisor;
};

/// The squared Kummer surface of the Gaudry-Schost curve. While one lives, NTL::ZZ_p is its field.
class Surface {
public:
    /// (x : y : z : t).
    using Point = NTL::vec_ZZ_p;

    Surface();

    static NTL::ZZ prime() { return NTL::power2_ZZ(127) - 1; }

    [[nodiscard]] Jacobian jacobian(long sign) const { return {sign * f_}; }
    [[nodiscard]] Point project(const Lift& lift) const;

    /// One of the two divisors above the point, or nothing if it is off the surface.
    [[nodiscard]] std::optional<Lift> lift(const Point& point) const;

private:
    NTL::ZZ_pPush field_{prime()};
    NTL::ZZ_pX f_;
    NTL::mat_ZZ_p projection_;
};

}  // namespace pqvp::golden::kummer
