// NewHope1024 of round 2, with the domain separation of March 2020. Products are taken in the ring;
// the transform, which is evaluation at the roots of x^1024 + 1, only encodes what is sent.
#include <NTL/lzz_pX.h>

#include <algorithm>
#include <bit>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/fips/rounding.h"

namespace pqvp::golden {
namespace {

using NTL::zz_p;
using NTL::zz_pX;

constexpr long n = 1024;
constexpr long q = 12289;
constexpr long root = 7;
constexpr unsigned full_bits = 14;
constexpr unsigned v_bits = 3;
constexpr std::size_t seed_size = 32;
constexpr std::size_t polynomial_size = n / 8 * full_bits;
constexpr std::size_t pk_size = polynomial_size + seed_size;
constexpr std::size_t cpa_ct_size = polynomial_size + n / 8 * v_bits;

zz_pX to_ring(const Coefficients& values) {
    zz_pX f;
    for (long i = std::ssize(values); i-- > 0;) {
        NTL::SetCoeff(f, i, values[static_cast<std::size_t>(i)]);
    }
    return f;
}

Coefficients to_values(const zz_pX& f) {
    Coefficients values;
    for (long i = 0; i < n; ++i) {
        values.push_back(NTL::rep(NTL::coeff(f, i)));
    }
    return values;
}

zz_pX multiply(const zz_pX& a, const zz_pX& b) {
    const zz_pX product = a * b;
    return NTL::trunc(product, n) - (product >> n);
}

/// f at root^(first + i step), for i below n.
Coefficients evaluate(const zz_pX& f, long first, long step) {
    Coefficients values;
    for (long i = 0; i < n; ++i) {
        values.push_back(NTL::rep(NTL::eval(f, NTL::power(zz_p{root}, first + i * step))));
    }
    return values;
}

Bytes encode(const zz_pX& f) {
    return pack(evaluate(f, 1, 2), full_bits);
}

/// Coefficient j is the mean of value i times root^(-j (2i + 1)).
zz_pX interpolate(const Coefficients& values) {
    zz_pX f = to_ring(evaluate(to_ring(values), 0, -2)) / zz_p{n};
    for (long j = 0; j <= NTL::deg(f); ++j) {
        f[j] *= NTL::power(zz_p{root}, -j);
    }
    return f;
}

zz_pX decode(ByteView bytes) {
    return interpolate(unpack(bytes.first(polynomial_size), full_bits));
}

zz_pX public_polynomial(ByteView rho) {
    Coefficients values;
    for (std::uint8_t part = 0; part < 16; ++part) {
        Coefficients words;
        for (std::size_t length = 168; words.size() < 64; length *= 2) {
            words = unpack(shake128(concat(rho, Bytes{part}), length), 16);
            std::erase_if(words, [](long word) { return word >= 5 * q; });
        }
        values.insert(values.end(), words.begin(), words.begin() + 64);
    }
    return interpolate(values);
}

Coefficients noise(ByteView seed, std::uint8_t nonce) {
    Coefficients values;
    for (std::uint8_t part = 0; part < 16; ++part) {
        const Bytes bytes = shake256(concat(seed, Bytes{nonce, part}), 128);
        for (std::size_t j = 0; j < bytes.size(); j += 2) {
            values.push_back(std::popcount(bytes[j]) - std::popcount(bytes[j + 1]));
        }
    }
    return values;
}

/// What is to be transformed is sampled with the bits of its indices reversed.
zz_pX shuffled_noise(ByteView seed, std::uint8_t nonce) {
    const Coefficients values = noise(seed, nonce);
    Coefficients shuffled(values.size());
    for (std::size_t j = 0; j < values.size(); ++j) {
        std::size_t reversed = 0;
        for (std::size_t bit = 1; bit < values.size(); bit *= 2) {
            reversed = 2 * reversed + j / bit % 2;
        }
        shuffled[j] = values[reversed];
    }
    return to_ring(shuffled);
}

KeyPair generate(ByteView d) {
    const NTL::zz_pPush modulus{q};
    const Bytes seeds = shake256(concat(Bytes{1}, d), 2 * seed_size);
    const Bytes rho = slice(seeds, 0, seed_size);
    const Bytes sigma = slice(seeds, seed_size, seed_size);
    const zz_pX s = shuffled_noise(sigma, 0);
    return {concat(encode(multiply(public_polynomial(rho), s) + shuffled_noise(sigma, 1)), rho),
            encode(s)};
}

Bytes encrypt(ByteView pk, ByteView m, ByteView coins) {
    const NTL::zz_pPush modulus{q};
    const zz_pX t = shuffled_noise(coins, 0);
    const zz_pX u = multiply(public_polynomial(pk.last(seed_size)), t) + shuffled_noise(coins, 1);
    const zz_pX v = multiply(decode(pk), t) + to_ring(noise(coins, 2)) +
                    to_ring(unpack(concat(m, m, m, m), 1)) * (q / 2);
    return concat(encode(u), pack(fips::compress(to_values(v), v_bits, q), v_bits));
}

Bytes decrypt(ByteView sk, ByteView ct) {
    const NTL::zz_pPush modulus{q};
    const Coefficients v = unpack(ct.first(cpa_ct_size).subspan(polynomial_size), v_bits);
    const Coefficients w =
        to_values(multiply(decode(ct), decode(sk)) - to_ring(fips::decompress(v, v_bits, q)));
    Coefficients distances(8 * seed_size);
    for (std::size_t i = 0; i < w.size(); ++i) {
        distances[i % distances.size()] += std::abs(w[i] - q / 2);
    }
    return pack(fips::map(distances, [](long distance) { return distance < q ? 1 : 0; }), 1);
}

class NewHopeCpa final : public Kem {
public:
    [[nodiscard]] Sizes sizes() const override {
        return {pk_size, polynomial_size, cpa_ct_size, seed_size};
    }

    KeyPair keygen(Random& random) const override { return generate(random.draw(seed_size)); }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        const Bytes seeds = shake256(concat(Bytes{2}, random.draw(seed_size)), 2 * seed_size);
        const Bytes m = slice(seeds, 0, seed_size);
        return Encapsulation{encrypt(pk, m, slice(seeds, seed_size, seed_size)),
                             shake256(m, seed_size)};
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        return shake256(decrypt(sk, ct), seed_size);
    }
};

class NewHopeCca final : public Kem {
public:
    [[nodiscard]] Sizes sizes() const override {
        return {pk_size, polynomial_size + pk_size + 2 * seed_size, cpa_ct_size + seed_size,
                seed_size};
    }

    KeyPair keygen(Random& random) const override {
        const auto [pk, s] = generate(random.draw(seed_size));
        return {pk, concat(s, pk, shake256(pk, seed_size), random.draw(seed_size))};
    }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        const Bytes m = shake256(concat(Bytes{4}, random.draw(seed_size)), seed_size);
        const auto [ct, key] = encrypt_message(pk, shake256(pk, seed_size), m);
        return Encapsulation{ct, shared_secret(key, ct)};
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        Cutter parts{sk};
        const Bytes m = decrypt(parts.take(polynomial_size), ct);
        const Bytes pk = parts.take(pk_size);
        const auto [again, key] = encrypt_message(pk, parts.take(seed_size), m);
        return shared_secret(std::ranges::equal(again, ct) ? key : parts.rest(), ct);
    }

private:
    /// The ciphertext, and K.
    static std::pair<Bytes, Bytes> encrypt_message(ByteView pk, ByteView pk_hash, ByteView m) {
        const Bytes seeds = shake256(concat(Bytes{8}, m, pk_hash), 3 * seed_size);
        return {concat(encrypt(pk, m, slice(seeds, seed_size, seed_size)),
                       slice(seeds, 2 * seed_size, seed_size)),
                slice(seeds, 0, seed_size)};
    }

    static Bytes shared_secret(ByteView key, ByteView ct) {
        return shake256(concat(key, shake256(ct, seed_size)), seed_size);
    }
};

}  // namespace

std::vector<Scheme> newhope_schemes() {
    return {kem_scheme("newhope1024cpa", "NewHope1024-CPAKEM", "ring-LWE KEM, for one-time keys",
                       std::make_shared<NewHopeCpa>())
                .with_digest(authors_code_record,
                             "440e2afb40d212a44d1bb1dc9963d7c942fa6ceb16fed2b1ccf015fa75ab115b"),
            kem_scheme("newhope1024cca", "NewHope1024-CCAKEM", "ring-LWE KEM",
                       std::make_shared<NewHopeCca>())
                .with_digest(authors_code_record,
                             "4a21f329bb5402a90d343af01ec1c8bc8ffffa8098cb0b89e1d2129f5157a073")};
}

}  // namespace pqvp::golden
