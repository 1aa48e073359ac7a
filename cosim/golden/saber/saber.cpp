// Saber, as submitted to round 3: module learning with rounding over Z[x]/(x^256 + 1).
#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/common/ntl.h"

#include <bit>

namespace pqvp::golden {
namespace {

using NTL::ZZX;
using Vector = std::vector<ZZX>;

constexpr long n = 256;
constexpr unsigned eq = 13;  // q = 2^eq
constexpr unsigned ep = 10;  // p = 2^ep
constexpr long h1 = 1 << (eq - ep - 1);
constexpr std::size_t seed_size = 32;

constexpr std::size_t packed_size(unsigned width) {
    return n * width / 8;
}

Vector cut_into_polynomials(const Coefficients& values) {
    Vector vector;
    for (auto first = values.begin(); first != values.end(); first += n) {
        vector.push_back(to_polynomial({first, first + n}));
    }
    return vector;
}

Vector unpack_vector(ByteView bytes, unsigned width) {
    return cut_into_polynomials(unpack(bytes, width));
}

/// Of each coefficient plus `offset`, taken mod 2^from, the top `to` bits.
Bytes pack_top_bits(const ZZX& polynomial, long offset, unsigned from, unsigned to) {
    Coefficients values = to_coefficients(polynomial, n, 1L << from);
    for (long& value : values) {
        value = mod(value + offset, 1L << from) >> (from - to);
    }
    return pack(values, to);
}

ZZX inner_product(const Vector& a, const Vector& b) {
    ZZX sum;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += NTL::MulMod(a[i], b[i], binomial(n, 1));
    }
    return sum;
}

class Saber final : public Kem {
public:
    /// The module's rank, the width of the binomial distribution, and the bits kept of v.
    Saber(unsigned l, unsigned mu, unsigned et) : l_{l}, mu_{mu}, et_{et} {}

    [[nodiscard]] Sizes sizes() const override {
        const std::size_t pk = l_ * packed_size(ep) + seed_size;
        return {.pk = pk,
                .sk = l_ * packed_size(eq) + pk + 2 * seed_size,
                .ct = l_ * packed_size(ep) + packed_size(et_),
                .ss = 32};
    }

    KeyPair keygen(Random& random) const override {
        const Bytes seed_a = shake128(random.draw(seed_size), seed_size);
        const Vector s = secret(random.draw(seed_size));
        const Bytes z = random.draw(seed_size);

        const Bytes pk = concat(rounded_product(seed_a, s, /*transposed=*/true), seed_a);
        Bytes packed_s;
        for (const ZZX& polynomial : s) {
            packed_s = concat(packed_s, pack_top_bits(polynomial, 0, eq, eq));
        }
        return {.pk = pk, .sk = concat(packed_s, pk, sha3_256(pk), z)};
    }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        return encapsulate(sha3_256(random.draw(seed_size)), pk, sha3_256(pk));
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        Cutter key{sk};
        const Vector s = unpack_vector(key.take(l_ * packed_size(eq)), eq);
        const Bytes pk = key.take(sizes().pk);
        const Bytes pk_hash = key.take(32);
        const Bytes z = key.rest();

        const Encapsulation again = encapsulate(decrypt(s, ct), pk, pk_hash);
        return again.ct == concat(ct) ? again.ss : sha3_256(concat(z, sha3_256(ct)));
    }

private:
    [[nodiscard]] Vector secret(ByteView seed) const {
        Coefficients values = unpack(shake128(seed, l_ * packed_size(mu_)), mu_);
        for (long& value : values) {
            const auto bits = static_cast<unsigned>(value);
            value = std::popcount(bits % (1U << mu_ / 2)) - std::popcount(bits >> mu_ / 2);
        }
        return cut_into_polynomials(values);
    }

    /// A s, or its transpose times s, rounded from q to p and packed.
    [[nodiscard]] Bytes rounded_product(ByteView seed_a, const Vector& s, bool transposed) const {
        const Vector a = unpack_vector(shake128(seed_a, packed_size(eq) * l_ * l_), eq);
        Bytes packed;
        for (unsigned i = 0; i < l_; ++i) {
            Vector row;
            for (unsigned j = 0; j < l_; ++j) {
                row.push_back(a[transposed ? j * l_ + i : i * l_ + j]);
            }
            packed = concat(packed, pack_top_bits(inner_product(row, s), h1, eq, ep));
        }
        return packed;
    }

    [[nodiscard]] Bytes encrypt(ByteView message, ByteView coins, ByteView pk) const {
        Cutter key{pk};
        const Vector b = unpack_vector(key.take(l_ * packed_size(ep)), ep);
        const Vector s = secret(coins);
        const ZZX v = inner_product(b, s) - (to_polynomial(unpack(message, 1)) * (1 << (ep - 1)));
        return concat(rounded_product(key.rest(), s, /*transposed=*/false),
                      pack_top_bits(v, h1, ep, et_));
    }

    [[nodiscard]] Bytes decrypt(const Vector& s, ByteView ct) const {
        Cutter parts{ct};
        const Vector b = unpack_vector(parts.take(l_ * packed_size(ep)), ep);
        const ZZX c = to_polynomial(unpack(parts.rest(), et_));
        const long h2 = (1 << (ep - 2)) - (1 << (ep - et_ - 1)) + h1;
        return pack_top_bits(inner_product(b, s) - c * (1 << (ep - et_)), h2, ep, 1);
    }

    [[nodiscard]] Encapsulation encapsulate(ByteView message, ByteView pk, ByteView pk_hash) const {
        const Bytes key_and_coins = sha3_512(concat(message, pk_hash));
        const Bytes ct = encrypt(message, slice(key_and_coins, 32, 32), pk);
        return {.ct = ct, .ss = sha3_256(concat(slice(key_and_coins, 0, 32), sha3_256(ct)))};
    }

    unsigned l_;
    unsigned mu_;
    unsigned et_;
};

}  // namespace

std::vector<Scheme> saber_schemes() {
    return {
        kem_scheme("lightsaber", "LightSaber", "module-LWR KEM, category 1",
                   std::make_shared<Saber>(2, 10, 3))
            .with_digest(official_record,
                         "dc2233ae221cfabbb1db5ab1a76c93967d37de9f87a8092561f95ab28eff6061"),
        kem_scheme("saber", "Saber", "module-LWR KEM, category 3", std::make_shared<Saber>(3, 8, 4))
            .with_digest(official_record,
                         "c9e2c16f41f162c607a1d5704107159e5e12713b9bb8c356b1d68b216e79096e"),
        kem_scheme("firesaber", "FireSaber", "module-LWR KEM, category 5",
                   std::make_shared<Saber>(4, 6, 6))
            .with_digest(official_record,
                         "937d9b2e139112e13d4093a6afe715deff476e4d578208b9e8e1809de43835cd")};
}

}  // namespace pqvp::golden
