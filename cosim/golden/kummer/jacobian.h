// The Jacobian of a curve y² = f(x) of genus 2, over the field that NTL::ZZ_p is set to.
#pragma once

#include <NTL/ZZ_pX.h>

namespace pqvp::golden::kummer {

/// In Mumford's form: u is monic, deg v < deg u <= 2, and u divides v² - f. Zero is (1, 0).
struct Divisor {
    NTL::ZZ_pX u{1};
    NTL::ZZ_pX v;
};

struct Jacobian {
    NTL::ZZ_pX f;

    /// By Cantor's algorithm.
    [[nodiscard]] Divisor add(const Divisor& a, const Divisor& b) const;
    [[nodiscard]] Divisor multiply(const NTL::ZZ& scalar, const Divisor& divisor) const;
};

}  // namespace pqvp::golden::kummer
