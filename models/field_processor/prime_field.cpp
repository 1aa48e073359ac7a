#include "models/field_processor/prime_field.h"

#include <gmpxx.h>

namespace pqvp::models {
namespace {

static_assert(GMP_NUMB_BITS == 64, "a limb is a beat of the stream");

mp_limb_t negated_inverse_of(mp_limb_t odd) {
    // An odd number is its own inverse modulo 8, and each of Newton's steps doubles the bits.
    mp_limb_t inverse = odd;
    for (unsigned bits = 3; bits < GMP_NUMB_BITS; bits *= 2) {
        inverse *= 2 - odd * inverse;
    }
    return -inverse;
}

PrimeField::Element power_of_two(long exponent, const PrimeField::Element& prime) {
    mpz_class modulus;
    mpz_import(modulus.get_mpz_t(), prime.size(), -1, sizeof(mp_limb_t), 0, 0, prime.data());
    mpz_class power = 2;
    const mpz_class signed_exponent = exponent;
    mpz_powm(power.get_mpz_t(), power.get_mpz_t(), signed_exponent.get_mpz_t(),
             modulus.get_mpz_t());

    PrimeField::Element element{};
    mpz_export(element.data(), nullptr, -1, sizeof(mp_limb_t), 0, 0, power.get_mpz_t());
    return element;
}

}  // namespace

PrimeField::PrimeField(const Element& prime, unsigned limbs, unsigned radix_bits)
    : prime_{prime},
      limbs_{limbs},
      negated_inverse_{negated_inverse_of(prime[0])},
      scale_in_{power_of_two(2 * limbs_ * GMP_NUMB_BITS - radix_bits, prime)},
      scale_out_{power_of_two(radix_bits, prime)} {}

std::optional<PrimeField::Element> PrimeField::import(const Element& number) const {
    if (mpn_cmp(number.data(), prime_.data(), limbs_) >= 0) {
        return std::nullopt;
    }
    Element element{};
    multiply(element, number, scale_in_);
    return element;
}

PrimeField::Element PrimeField::number_of(const Element& element) const {
    Element number{};
    multiply(number, element, scale_out_);
    return number;
}

void PrimeField::multiply(Element& product, const Element& a, const Element& b) const {
    std::array<mp_limb_t, std::size_t{2} * max_limbs> wide;  // NOLINT(*-member-init)
    mpn_mul_n(wide.data(), a.data(), b.data(), limbs_);
    // Each round clears one limb, and parks its carry there.
    for (mp_limb_t& limb : std::span{wide}.first(limbs())) {
        limb = mpn_addmul_1(&limb, prime_.data(), limbs_, limb * negated_inverse_);
    }
    reduce_once(product, mpn_add_n(product.data(), wide.data(), wide.data() + limbs_, limbs_));
}

}  // namespace pqvp::models
