#pragma once

#include "cosim/golden/fips/ring.h"

namespace pqvp::golden::fips {

/// FIPS 203, equations 4.7 and 4.8.
Polynomial compress(const Polynomial& f, unsigned d, long q = kem_q);
Polynomial decompress(const Polynomial& f, unsigned d, long q = kem_q);

struct Split {
    Polynomial high;
    Polynomial low;  ///< Signed.
};

/// The bits that ML-DSA drops from t.
inline constexpr unsigned dropped_bits = 13;

/// FIPS 204, Algorithms 35, 36 and 40.
Split power2round(const Polynomial& r);
Split decompose(const Polynomial& r, long gamma2);
Polynomial use_hint(const Polynomial& hint, const Polynomial& r, long gamma2);

/// 1 where the two differ, and 0 elsewhere.
Polynomial differences(const Polynomial& a, const Polynomial& b);

}  // namespace pqvp::golden::fips
