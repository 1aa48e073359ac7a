#pragma once

#include <gmp.h>

#include <array>
#include <cstdint>
#include <optional>
#include <span>

namespace pqvp::models {

/// The arithmetic of a field processor: sums, differences and a * b / 2^radix_bits, all below p.
///
/// The hardware's radix is no whole number of limbs. So an element is kept scaled to a radix that
/// is, and only converted when it comes in or goes out.
class PrimeField {
public:
    static constexpr unsigned max_limbs = 12;
    using Element = std::array<mp_limb_t, max_limbs>;

    /// The prime is odd, and its top limb is not 0.
    PrimeField(const Element& prime, unsigned limbs, unsigned radix_bits);

    [[nodiscard]] unsigned limbs() const { return static_cast<unsigned>(limbs_); }

    /// Nothing for a number that is not below p.
    [[nodiscard]] std::optional<Element> import(const Element& number) const;
    [[nodiscard]] Element number_of(const Element& element) const;

    void add(Element& sum, const Element& a, const Element& b) const {
        reduce_once(sum, mpn_add_n(sum.data(), a.data(), b.data(), limbs_));
    }

    void subtract(Element& difference, const Element& a, const Element& b) const {
        if (mpn_sub_n(difference.data(), a.data(), b.data(), limbs_) != 0) {
            mpn_add_n(difference.data(), difference.data(), prime_.data(), limbs_);
        }
    }

    void multiply(Element& product, const Element& a, const Element& b) const;

private:
    void reduce_once(Element& value, mp_limb_t carry) const {
        if (carry != 0 || mpn_cmp(value.data(), prime_.data(), limbs_) >= 0) {
            mpn_sub_n(value.data(), value.data(), prime_.data(), limbs_);
        }
    }

    Element prime_;
    mp_size_t limbs_;
    mp_limb_t negated_inverse_;  ///< -1/p modulo the limb base.
    Element scale_in_{};
    Element scale_out_{};
};

}  // namespace pqvp::models
