#include "cosim/golden/kummer/jacobian.h"

namespace pqvp::golden::kummer {

using NTL::ZZ_pX;

Divisor Jacobian::add(const Divisor& a, const Divisor& b) const {
    // d = gcd(a.u, b.u, a.v + b.v) = c1 (e1 a.u + e2 b.u) + c2 (a.v + b.v).
    ZZ_pX common;
    ZZ_pX e1;
    ZZ_pX e2;
    XGCD(common, e1, e2, a.u, b.u);
    ZZ_pX d;
    ZZ_pX c1;
    ZZ_pX c2;
    XGCD(d, c1, c2, common, a.v + b.v);

    ZZ_pX u = a.u * b.u / sqr(d);
    ZZ_pX v = (c1 * (e1 * a.u * b.v + e2 * b.u * a.v) + c2 * (a.v * b.v + f)) / d % u;
    while (deg(u) > 2) {
        u = (f - sqr(v)) / u;
        v = -v % u;
    }
    MakeMonic(u);
    return {u, v};
}

Divisor Jacobian::multiply(const NTL::ZZ& scalar, const Divisor& divisor) const {
    Divisor sum;
    for (long i = NumBits(scalar) - 1; i >= 0; --i) {
        sum = add(sum, sum);
        if (bit(scalar, i) != 0) {
            sum = add(sum, divisor);
        }
    }
    return sum;
}

}  // namespace pqvp::golden::kummer
