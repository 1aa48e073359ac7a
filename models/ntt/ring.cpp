#include "models/ntt/ring.h"

#include <type_traits>

#include "base/host_clones.h"

namespace pqvp::models::ntt {
namespace {

unsigned reverse_bits(unsigned value, unsigned width) {
    unsigned reversed = 0;
    for (unsigned bit = 0; bit < width; ++bit) {
        reversed = reversed << 1 | (value >> bit & 1);
    }
    return reversed;
}

/// With a constant modulus the host needs no division, and can take many coefficients at once.
template <std::uint32_t q>
struct Arithmetic {
    using Product = std::conditional_t<q == kem_modulus, std::uint32_t, std::uint64_t>;

    static std::uint32_t add(std::uint32_t a, std::uint32_t b) { return sum(a, b, q); }
    static std::uint32_t subtract(std::uint32_t a, std::uint32_t b) { return add(a, q - b); }
    static std::uint32_t multiply(std::uint32_t a, std::uint32_t b) {
        return static_cast<std::uint32_t>(Product{a} * b % q);
    }

    /// The layers whose butterflies span from `distance` down to `shortest`.
    template <unsigned distance, unsigned shortest>
    static void forward(Polynomial& f, const Polynomial& zetas) {
        constexpr unsigned blocks = degree / 2 / distance;
        for (unsigned block = 0; block < blocks; ++block) {
            const std::uint32_t zeta = zetas[blocks + block];
            std::uint32_t* const low = &f[2 * block * distance];
            for (unsigned i = 0; i < distance; ++i) {
                const std::uint32_t product = multiply(zeta, low[i + distance]);
                low[i + distance] = subtract(low[i], product);
                low[i] = add(low[i], product);
            }
        }
        if constexpr (distance != shortest) {
            forward<distance / 2, shortest>(f, zetas);
        }
    }

    /// The layers from `distance` up.
    template <unsigned distance>
    static void inverse(Polynomial& f, const Polynomial& zetas) {
        constexpr unsigned blocks = degree / 2 / distance;
        for (unsigned block = 0; block < blocks; ++block) {
            const std::uint32_t zeta = zetas[2 * blocks - 1 - block];
            std::uint32_t* const low = &f[2 * block * distance];
            for (unsigned i = 0; i < distance; ++i) {
                const std::uint32_t difference = subtract(low[i + distance], low[i]);
                low[i] = add(low[i], low[i + distance]);
                low[i + distance] = multiply(zeta, difference);
            }
        }
        if constexpr (blocks != 1) {
            inverse<2 * distance>(f, zetas);
        }
    }

    static void scale(Polynomial& f, std::uint32_t factor) {
        for (std::uint32_t& coefficient : f) {
            coefficient = multiply(coefficient, factor);
        }
    }
};

using Kem = Arithmetic<kem_modulus>;
using Dsa = Arithmetic<dsa_modulus>;

}  // namespace

const Ring& Ring::kem() {
    static const Ring ring{kem_modulus, 17, 7};
    return ring;
}

const Ring& Ring::dsa() {
    static const Ring ring{dsa_modulus, 1753, 8};
    return ring;
}

Ring::Ring(std::uint32_t modulus, std::uint32_t root, unsigned layers)
    : modulus_{modulus}, layers_{layers} {
    std::uint32_t power = 1;
    for (unsigned exponent = 0; exponent < 1U << layers; ++exponent) {
        zetas_[reverse_bits(exponent, layers)] = power;
        power = static_cast<std::uint32_t>(std::uint64_t{power} * root % modulus);
    }
    for (unsigned i = 0; i < gammas_.size(); ++i) {
        gammas_[i] = i % 2 == 0 ? zetas_[64 + i / 2] : modulus - zetas_[64 + i / 2];
    }
}

PQVP_HOST_CLONES Polynomial Ring::add(Polynomial a, const Polynomial& b) const {
    for (std::uint32_t i = 0, q = modulus_; i < degree; ++i) {
        a[i] = sum(a[i], b[i], q);
    }
    return a;
}

PQVP_HOST_CLONES Polynomial Ring::subtract(Polynomial a, const Polynomial& b) const {
    for (std::uint32_t i = 0, q = modulus_; i < degree; ++i) {
        a[i] = sum(a[i], q - b[i], q);
    }
    return a;
}

PQVP_HOST_CLONES Polynomial Ring::forward(Polynomial f) const {
    if (modulus_ == kem_modulus) {
        Kem::forward<degree / 2, 2>(f, zetas_);
    } else {
        Dsa::forward<degree / 2, 1>(f, zetas_);
    }
    return f;
}

PQVP_HOST_CLONES Polynomial Ring::inverse(Polynomial f) const {
    // 2^layers divides q - 1, which gives its inverse.
    const std::uint32_t scale = modulus_ - ((modulus_ - 1) >> layers_);
    if (modulus_ == kem_modulus) {
        Kem::inverse<2>(f, zetas_);
        Kem::scale(f, scale);
    } else {
        Dsa::inverse<1>(f, zetas_);
        Dsa::scale(f, scale);
    }
    return f;
}

PQVP_HOST_CLONES Polynomial Ring::multiply(const Polynomial& a, const Polynomial& b) const {
    Polynomial product;
    if (modulus_ == dsa_modulus) {
        std::ranges::transform(a, b, product.begin(), Dsa::multiply);
        return product;
    }
    for (std::size_t pair = 0; pair < gammas_.size(); ++pair) {
        const std::size_t i = 2 * pair;
        const std::uint32_t high = Kem::multiply(a[i + 1], b[i + 1]);
        product[i] = (a[i] * b[i] + high * gammas_[pair]) % kem_modulus;
        product[i + 1] = (a[i] * b[i + 1] + a[i + 1] * b[i]) % kem_modulus;
    }
    return product;
}

}  // namespace pqvp::models::ntt
