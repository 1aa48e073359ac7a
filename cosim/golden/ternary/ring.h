#pragma once

#include <optional>

#include "cosim/golden/common/ntl.h"

namespace pqvp::golden {

/// Z_q[x]/(f). Its elements are integer polynomials, which it gives back with centred coefficients.
class QuotientRing {
public:
    QuotientRing(long q, NTL::ZZX f) : q_{q}, f_{std::move(f)} {}

    [[nodiscard]] NTL::ZZX operator()(const NTL::ZZX& a) const;

    /// For a prime q.
    [[nodiscard]] std::optional<NTL::ZZX> inverse(const NTL::ZZX& a) const;

private:
    long q_;
    NTL::ZZX f_;
};

/// The first `count` coefficients as they are, signs included.
Coefficients signed_coefficients(const NTL::ZZX& polynomial, long count);

/// 1 + x + ... + x^(count - 1).
NTL::ZZX all_ones(long count);

}  // namespace pqvp::golden
