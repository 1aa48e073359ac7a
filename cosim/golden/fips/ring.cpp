#include "cosim/golden/fips/ring.h"

#include <NTL/lzz_pX.h>

#include <algorithm>
#include <cstdlib>
#include <span>

namespace pqvp::golden::fips {
namespace {

using NTL::zz_p;
using NTL::zz_pX;
using Elements = std::vector<zz_p>;

Elements to_elements(const Polynomial& f) {
    Elements elements(n);
    std::ranges::transform(f, elements.begin(), [](long x) { return NTL::conv<zz_p>(x); });
    return elements;
}

Polynomial to_integers(const Elements& elements) {
    Polynomial f(n);
    std::ranges::transform(elements, f.begin(), [](zz_p x) { return NTL::rep(x); });
    return f;
}

zz_pX to_ntl(const Polynomial& f) {
    zz_pX result;
    result.SetLength(n);
    std::ranges::copy(to_elements(f), result.rep.begin());
    result.normalize();
    return result;
}

/// Modulo X^256 + 1, for a degree below 512.
Polynomial wrap(const zz_pX& f) {
    Elements elements(n);
    for (long i = 0; i < long{n}; ++i) {
        elements[static_cast<std::size_t>(i)] = NTL::coeff(f, i) - NTL::coeff(f, i + long{n});
    }
    return to_integers(elements);
}

}  // namespace

/// The transform follows X^2m - r^2 = (X^m - r)(X^m + r), down from X^256 - zeta^factors.
/// A factor is named by the exponent of zeta in its constant term; zeta^factors is -1.
struct Ring::Field {
    long q;
    std::size_t factors;
    NTL::zz_pContext context;
    Elements powers;  ///< Of zeta, up to its order.

    void split(std::span<zz_p> f, std::size_t exponent) const {
        if (exponent % 2 == 1) {
            return;
        }
        const std::size_t m = f.size() / 2;
        const zz_p r = powers[exponent / 2];
        for (std::size_t i = 0; i < m; ++i) {
            const zz_p wrapped = r * f[m + i];
            f[m + i] = f[i] - wrapped;
            f[i] += wrapped;
        }
        split(f.first(m), exponent / 2);
        split(f.last(m), exponent / 2 + factors);
    }

    void join(std::span<zz_p> f, std::size_t exponent) const {
        if (exponent % 2 == 1) {
            return;
        }
        const std::size_t m = f.size() / 2;
        join(f.first(m), exponent / 2);
        join(f.last(m), exponent / 2 + factors);
        const auto half = NTL::conv<zz_p>((q + 1) / 2);
        const zz_p over_2r = half * powers[2 * factors - exponent / 2];
        for (std::size_t i = 0; i < m; ++i) {
            const zz_p difference = f[i] - f[m + i];
            f[i] = (f[i] + f[m + i]) * half;
            f[m + i] = difference * over_2r;
        }
    }

    void multiply(std::span<zz_p> product, std::span<const zz_p> a, std::span<const zz_p> b,
                  std::size_t exponent) const {
        if (exponent % 2 == 0) {
            const std::size_t m = a.size() / 2;
            multiply(product.first(m), a.first(m), b.first(m), exponent / 2);
            multiply(product.last(m), a.last(m), b.last(m), exponent / 2 + factors);
            return;
        }
        for (std::size_t i = 0; i < a.size(); ++i) {
            for (std::size_t j = 0; j < a.size(); ++j) {
                if (i + j < a.size()) {
                    product[i + j] += a[i] * b[j];
                } else {
                    product[i + j - a.size()] += a[i] * b[j] * powers[exponent];
                }
            }
        }
    }
};

const Ring& Ring::kem() {
    static const Ring ring{kem_q, 17, 128};
    return ring;
}

const Ring& Ring::dsa() {
    static const Ring ring{dsa_q, 1753, 256};
    return ring;
}

Ring::Ring(long q, long zeta, long factors) {
    Field field{q, static_cast<std::size_t>(factors), NTL::zz_pContext{q}, {}};
    const NTL::zz_pPush modulus{field.context};
    for (long i = 0; i <= 2 * factors; ++i) {
        field.powers.push_back(NTL::power(NTL::conv<zz_p>(zeta), i));
    }
    field_ = std::make_shared<const Field>(std::move(field));
}

long Ring::q() const {
    return field_->q;
}

Polynomial Ring::reduce(Polynomial f) const {
    return map(std::move(f), [q = q()](long x) { return x >= 0 && x < q ? x : mod(x, q); });
}

Polynomial Ring::add(const Polynomial& a, const Polynomial& b) const {
    const NTL::zz_pPush modulus{field_->context};
    return wrap(to_ntl(a) + to_ntl(b));
}

Polynomial Ring::subtract(const Polynomial& a, const Polynomial& b) const {
    const NTL::zz_pPush modulus{field_->context};
    return wrap(to_ntl(a) - to_ntl(b));
}

Polynomial Ring::multiply(const Polynomial& a, const Polynomial& b) const {
    return inner_product({a}, {b});
}

Polynomial Ring::inner_product(const Vector& a, const Vector& b) const {
    const NTL::zz_pPush modulus{field_->context};
    zz_pX sum;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += to_ntl(a[i]) * to_ntl(b[i]);
    }
    return wrap(sum);
}

Polynomial Ring::ntt(const Polynomial& f) const {
    const NTL::zz_pPush modulus{field_->context};
    Elements elements = to_elements(f);
    field_->split(elements, field_->factors);
    return to_integers(elements);
}

Polynomial Ring::inverse_ntt(const Polynomial& residues) const {
    const NTL::zz_pPush modulus{field_->context};
    Elements elements = to_elements(residues);
    field_->join(elements, field_->factors);
    return to_integers(elements);
}

Polynomial Ring::multiply_ntts(const Polynomial& a, const Polynomial& b) const {
    const NTL::zz_pPush modulus{field_->context};
    Elements product(n);
    field_->multiply(product, to_elements(a), to_elements(b), field_->factors);
    return to_integers(product);
}

long Ring::infinity_norm(const Polynomial& f) const {
    return std::ranges::max(map(f, [q = q()](long x) { return std::abs(centred(x, q)); }));
}

}  // namespace pqvp::golden::fips
