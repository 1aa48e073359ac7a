#include "cosim/golden/fips/rounding.h"

namespace pqvp::golden::fips {
namespace {

long divide_and_round(long dividend, long divisor) {
    return (2 * dividend + divisor) / (2 * divisor);
}

/// The standard's mod±, for an even modulus: in -modulus/2 + 1 .. modulus/2.
long signed_remainder(long value, long modulus) {
    return -centred(-value, modulus);
}

}  // namespace

Polynomial compress(const Polynomial& f, unsigned d, long q) {
    return map(f, [=](long x) { return divide_and_round(x << d, q) % (1L << d); });
}

Polynomial decompress(const Polynomial& f, unsigned d, long q) {
    return map(f, [=](long y) { return divide_and_round(y * q, 1L << d); });
}

Split power2round(const Polynomial& r) {
    Split parts{r, r};
    for (std::size_t i = 0; i < n; ++i) {
        parts.low[i] = signed_remainder(r[i], 1L << dropped_bits);
        parts.high[i] = (r[i] - parts.low[i]) >> dropped_bits;
    }
    return parts;
}

Split decompose(const Polynomial& r, long gamma2) {
    Split parts{r, r};
    for (std::size_t i = 0; i < n; ++i) {
        const long r0 = signed_remainder(r[i], 2 * gamma2);
        const bool wraps = r[i] - r0 == dsa_q - 1;
        parts.high[i] = wraps ? 0 : (r[i] - r0) / (2 * gamma2);
        parts.low[i] = wraps ? r0 - 1 : r0;
    }
    return parts;
}

Polynomial use_hint(const Polynomial& hint, const Polynomial& r, long gamma2) {
    Split parts = decompose(r, gamma2);
    for (std::size_t i = 0; i < n; ++i) {
        if (hint[i] == 1) {
            const long moved = parts.high[i] + (parts.low[i] > 0 ? 1 : -1);
            parts.high[i] = mod(moved, (dsa_q - 1) / (2 * gamma2));
        }
    }
    return parts.high;
}

Polynomial differences(const Polynomial& a, const Polynomial& b) {
    Polynomial result(n);
    for (std::size_t i = 0; i < n; ++i) {
        result[i] = a[i] != b[i] ? 1 : 0;
    }
    return result;
}

}  // namespace pqvp::golden::fips
