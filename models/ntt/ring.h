#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace pqvp::models::ntt {

inline constexpr unsigned degree = 256;
inline constexpr std::uint32_t kem_modulus = 3329;
inline constexpr std::uint32_t dsa_modulus = 8380417;

/// Coefficients are below the modulus.
using Polynomial = std::array<std::uint32_t, degree>;

/// Of two values whose sum is below 2q. A difference that wraps round is the greater.
constexpr std::uint32_t sum(std::uint32_t a, std::uint32_t b, std::uint32_t q) {
    return std::min(a + b, a + b - q);
}

/// Z_q[X] / (X^256 + 1), with the transform of FIPS 203 or FIPS 204.
class Ring {
public:
    static const Ring& kem();
    static const Ring& dsa();

    [[nodiscard]] std::uint32_t modulus() const { return modulus_; }
    [[nodiscard]] unsigned layers() const { return layers_; }

    [[nodiscard]] std::uint32_t add(std::uint32_t a, std::uint32_t b) const {
        return sum(a, b, modulus_);
    }
    [[nodiscard]] std::uint32_t subtract(std::uint32_t a, std::uint32_t b) const {
        return add(a, modulus_ - b);
    }

    [[nodiscard]] Polynomial add(Polynomial a, const Polynomial& b) const;
    [[nodiscard]] Polynomial subtract(Polynomial a, const Polynomial& b) const;
    [[nodiscard]] Polynomial forward(Polynomial f) const;
    [[nodiscard]] Polynomial inverse(Polynomial f) const;

    /// Of two transforms.
    [[nodiscard]] Polynomial multiply(const Polynomial& a, const Polynomial& b) const;

private:
    Ring(std::uint32_t modulus, std::uint32_t root, unsigned layers);

    std::uint32_t modulus_;
    unsigned layers_;
    Polynomial zetas_{};
    std::array<std::uint32_t, degree / 2> gammas_{};  ///< Of ML-KEM's binomials.
};

}  // namespace pqvp::models::ntt
