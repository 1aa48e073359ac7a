// What FIPS 203 and FIPS 204 share: the ring Z_q[X] / (X^256 + 1).
#pragma once

#include <memory>
#include <vector>

#include "cosim/golden/common/packing.h"

namespace pqvp::golden::fips {

inline constexpr std::size_t n = 256;
inline constexpr long kem_q = 3329;
inline constexpr long dsa_q = 8380417;

/// 256 coefficients. Any integers go in; those that come out are in 0 .. q - 1.
using Polynomial = Coefficients;
using Vector = std::vector<Polynomial>;

class Ring {
public:
    /// X^256 + 1 is the product of X^(256 / factors) - zeta^i over all odd i below 2 factors.
    Ring(long q, long zeta, long factors);

    static const Ring& kem();
    static const Ring& dsa();

    [[nodiscard]] long q() const;

    [[nodiscard]] Polynomial reduce(Polynomial f) const;
    [[nodiscard]] Polynomial add(const Polynomial& a, const Polynomial& b) const;
    [[nodiscard]] Polynomial subtract(const Polynomial& a, const Polynomial& b) const;

    /// In the ring itself, with no transform.
    [[nodiscard]] Polynomial multiply(const Polynomial& a, const Polynomial& b) const;
    [[nodiscard]] Polynomial inner_product(const Vector& a, const Vector& b) const;

    /// The residues of f modulo the factors of X^256 + 1, in the standards' order.
    [[nodiscard]] Polynomial ntt(const Polynomial& f) const;
    [[nodiscard]] Polynomial inverse_ntt(const Polynomial& residues) const;

    /// Residue by residue.
    [[nodiscard]] Polynomial multiply_ntts(const Polynomial& a, const Polynomial& b) const;

    [[nodiscard]] long infinity_norm(const Polynomial& f) const;

private:
    struct Field;

    std::shared_ptr<const Field> field_;
};

/// Applies a function to each coefficient.
template <typename Function>
Polynomial map(Polynomial f, const Function& function) {
    for (long& coefficient : f) {
        coefficient = function(coefficient);
    }
    return f;
}

}  // namespace pqvp::golden::fips
