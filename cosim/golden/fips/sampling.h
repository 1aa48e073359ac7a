#pragma once

#include "cosim/golden/fips/ring.h"

namespace pqvp::golden::fips {

/// SamplePolyCBD (FIPS 203, Algorithm 8), from 64 eta bytes. Signed.
Polynomial sample_binomial(ByteView bytes, unsigned eta);

/// Every candidate in the bytes that SampleNTT (FIPS 203, Algorithm 7) or RejNTTPoly (FIPS 204,
/// Algorithm 30) accepts.
Coefficients uniform_samples(const Ring& ring, ByteView bytes);

/// The same for RejBoundedPoly (FIPS 204, Algorithm 31). Signed.
Coefficients bounded_samples(ByteView bytes, long eta);

/// The first 256 of `samples(length)`, for a length of input that is enough.
template <typename Samples>
Polynomial first_samples(const Samples& samples) {
    for (std::size_t length = 512;; length *= 2) {
        if (Coefficients accepted = samples(length); accepted.size() >= n) {
            accepted.resize(n);
            return accepted;
        }
    }
}

/// The polynomial whose transform those two algorithms draw from SHAKE128(rho || first || second).
Polynomial matrix_entry(const Ring& ring, ByteView rho, std::size_t first, std::size_t second);

}  // namespace pqvp::golden::fips
