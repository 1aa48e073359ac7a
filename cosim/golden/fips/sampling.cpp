#include "cosim/golden/fips/sampling.h"

#include <bit>

#include "cosim/golden/common/hashes.h"

namespace pqvp::golden::fips {

Polynomial sample_binomial(ByteView bytes, unsigned eta) {
    const Coefficients sums = map(unpack(bytes, eta), [](long bits) {
        return long{std::popcount(static_cast<unsigned long>(bits))};
    });
    Polynomial f(n);
    for (std::size_t i = 0; i < n; ++i) {
        f[i] = sums[2 * i] - sums[2 * i + 1];
    }
    return f;
}

Coefficients uniform_samples(const Ring& ring, ByteView bytes) {
    Coefficients samples = ring.q() == kem_q
                               ? unpack(bytes, 12)
                               : map(unpack(bytes, 24), [](long z) { return z % (1L << 23); });
    std::erase_if(samples, [q = ring.q()](long z) { return z >= q; });
    return samples;
}

Coefficients bounded_samples(ByteView bytes, long eta) {
    Coefficients samples;
    for (const long b : unpack(bytes, 4)) {
        if (eta == 2 && b < 15) {
            samples.push_back(2 - b % 5);
        } else if (eta == 4 && b < 9) {
            samples.push_back(4 - b);
        }
    }
    return samples;
}

Polynomial matrix_entry(const Ring& ring, ByteView rho, std::size_t first, std::size_t second) {
    const Bytes seed =
        concat(rho, Bytes{static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second)});
    return ring.inverse_ntt(first_samples(
        [&](std::size_t length) { return uniform_samples(ring, shake128(seed, length)); }));
}

}  // namespace pqvp::golden::fips
