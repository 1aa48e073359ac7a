// Kyber as submitted to round 1, and its variant for a smart card, which has no transforms.
#include <algorithm>

#include "cosim/golden/common/aes.h"
#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/fips/rounding.h"
#include "cosim/golden/fips/sampling.h"

namespace pqvp::golden {
namespace {

using fips::Polynomial;
using fips::Vector;

constexpr long q = 7681;
constexpr std::size_t seed_size = 32;
constexpr unsigned full_bits = 13;
constexpr unsigned du = 11;
constexpr unsigned dv = 3;

enum class Variant {
    round1,
    card,       ///< AES for SHAKE, and SHA-256 for G and H.
    card_sha3,  ///< AES for SHAKE.
};

Bytes indices(std::size_t first, std::size_t second) {
    return {static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second)};
}

class Kyber final : public Kem {
public:
    Kyber(std::size_t k, Variant variant)
        : k_{k}, eta_{static_cast<unsigned>(7 - k)}, variant_{variant} {}

    [[nodiscard]] std::size_t secret_size() const { return k_ * 32 * full_bits; }

    [[nodiscard]] Sizes sizes() const override {
        const std::size_t pk = k_ * 32 * du + seed_size;
        return {pk, secret_size() + pk + 2 * seed_size, 32 * (k_ * du + dv), seed_size};
    }

    KeyPair keygen(Random& random) const override {
        const auto [pk, s] = generate(random.draw(seed_size));
        return {pk, concat(s, pk, h(pk), random.draw(seed_size))};
    }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        const Bytes m = h(random.draw(seed_size));
        const Bytes key_and_coins = g(concat(m, h(pk)));
        const Bytes ct = encrypt(pk, m, slice(key_and_coins, seed_size, seed_size));
        return Encapsulation{ct, h(concat(slice(key_and_coins, 0, seed_size), h(ct)))};
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        Cutter parts{sk};
        const Bytes m = decrypt(parts.take(secret_size()), ct);
        const Bytes pk = parts.take(sizes().pk);
        const Bytes key_and_coins = g(concat(m, parts.take(seed_size)));
        const bool same =
            std::ranges::equal(ct, encrypt(pk, m, slice(key_and_coins, seed_size, seed_size)));
        return h(concat(same ? slice(key_and_coins, 0, seed_size) : parts.rest(), h(ct)));
    }

    [[nodiscard]] KeyPair generate(ByteView d) const {
        const Bytes seeds = g(d);
        const Bytes rho = slice(seeds, 0, seed_size);
        const Bytes sigma = slice(seeds, seed_size, seed_size);
        const Vector s = secret(sigma);
        Bytes sk;
        for (const Polynomial& f : s) {
            sk = concat(
                sk, pack(variant_ == Variant::round1 ? ring_.ntt(f) : ring_.reduce(f), full_bits));
        }
        return {concat(noisy_product(rho, s, sigma, /*transposed=*/false), rho), sk};
    }

    [[nodiscard]] Bytes encrypt(ByteView pk, ByteView m, ByteView coins) const {
        const Vector r = secret(coins);
        const Polynomial v =
            ring_.add(ring_.inner_product(decompress_vector(pk), r),
                      ring_.add(noise(coins, 2 * k_), fips::decompress(unpack(m, 1), 1, q)));
        return concat(noisy_product(pk.last(seed_size), r, coins, /*transposed=*/true),
                      pack(fips::compress(v, dv, q), dv));
    }

    [[nodiscard]] Bytes decrypt(ByteView sk, ByteView ct) const {
        Cutter parts{sk};
        Vector s;
        while (s.size() < k_) {
            s.push_back(decoded(unpack(parts.take(std::size_t{32} * full_bits), full_bits)));
        }
        const Polynomial v = fips::decompress(unpack(ct.last(std::size_t{32} * dv), dv), dv, q);
        const Polynomial w = ring_.subtract(v, ring_.inner_product(s, decompress_vector(ct)));
        return pack(fips::compress(w, 1, q), 1);
    }

private:
    [[nodiscard]] Bytes h(ByteView x) const {
        return variant_ == Variant::card ? sha256(x) : sha3_256(x);
    }

    [[nodiscard]] Bytes g(ByteView x) const {
        return variant_ == Variant::card ? concat(h(concat(Bytes{0}, x)), h(concat(Bytes{1}, x)))
                                         : sha3_512(x);
    }

    static Bytes key_stream(ByteView key, Bytes counter, std::size_t length) {
        counter.resize(16);
        return aes_ctr(key, counter, length);
    }

    /// Round 1 keeps the matrix and the secret key transformed.
    [[nodiscard]] Polynomial decoded(const Polynomial& f) const {
        return variant_ == Variant::round1 ? ring_.inverse_ntt(f) : f;
    }

    [[nodiscard]] Polynomial matrix_entry(ByteView rho, const Bytes& position) const {
        return decoded(fips::first_samples([&](std::size_t length) {
            const Bytes stream = variant_ == Variant::round1
                                     ? shake128(concat(rho, position), length)
                                     : key_stream(rho, position, length);
            Coefficients words = fips::map(unpack(stream, 16), [](long x) { return x % 8192; });
            std::erase_if(words, [](long x) { return x >= q; });
            return words;
        }));
    }

    [[nodiscard]] Polynomial noise(ByteView seed, std::size_t nonce) const {
        const Bytes suffix{static_cast<std::uint8_t>(nonce)};
        const std::size_t length = std::size_t{64} * eta_;
        return fips::sample_binomial(variant_ == Variant::round1
                                         ? shake256(concat(seed, suffix), length)
                                         : key_stream(seed, suffix, length),
                                     eta_);
    }

    [[nodiscard]] Vector secret(ByteView seed) const {
        Vector s;
        while (s.size() < k_) {
            s.push_back(noise(seed, s.size()));
        }
        return s;
    }

    /// A s + e, or the same with the transpose, compressed.
    [[nodiscard]] Bytes noisy_product(ByteView rho, const Vector& s, ByteView seed,
                                      bool transposed) const {
        Bytes bytes;
        for (std::size_t i = 0; i < k_; ++i) {
            Vector row;
            for (std::size_t j = 0; j < k_; ++j) {
                row.push_back(matrix_entry(rho, transposed ? indices(i, j) : indices(j, i)));
            }
            const Polynomial sum = ring_.add(ring_.inner_product(row, s), noise(seed, k_ + i));
            bytes = concat(bytes, pack(fips::compress(sum, du, q), du));
        }
        return bytes;
    }

    [[nodiscard]] Vector decompress_vector(ByteView bytes) const {
        Cutter parts{bytes};
        Vector v;
        while (v.size() < k_) {
            v.push_back(fips::decompress(unpack(parts.take(std::size_t{32} * du), du), du, q));
        }
        return v;
    }

    fips::Ring ring_{q, 62, 256};
    std::size_t k_;
    unsigned eta_;
    Variant variant_;
};

Scheme round1(std::size_t k) {
    const std::string number = std::to_string(256 * k);
    return kem_scheme("kyber" + number + "r1", "Kyber" + number + " (round 1)",
                      "module-LWE KEM, as in round 1", std::make_shared<Kyber>(k, Variant::round1));
}

/// keygen() -> pk, sk; encrypt(pk, msg) -> ct; decrypt(sk, ct) -> msg.
Scheme card_encryption() {
    const auto kyber = std::make_shared<const Kyber>(3, Variant::card);
    const auto keygen = [kyber](const Values& /*inputs*/, Random& random) {
        const auto [pk, sk] = kyber->generate(random.draw(seed_size));
        return Values{pk, sk};
    };
    const auto encrypt = [kyber](const Values& inputs, Random& random) {
        return Values{kyber->encrypt(inputs[0], inputs[1], random.draw(seed_size))};
    };
    const auto decrypt = [kyber](const Values& inputs, Random& /*random*/) {
        return Values{kyber->decrypt(inputs[0], inputs[1])};
    };
    const auto standard_inputs = [](unsigned count, Random& seeds) {
        Record record = draw_seed(count, seeds);
        record["msg"] = sha256(record["seed"]);
        return record;
    };
    return {.name = "kyber768cardcpa",
            .title = "Kyber768 (card, CPA)",
            .description = "the public-key encryption inside kyber768card",
            .fields = {{.name = "seed", .size = Drbg::seed_size},
                       {.name = "msg", .size = seed_size, .secret = true},
                       {.name = "pk", .size = kyber->sizes().pk},
                       {.name = "sk", .size = kyber->secret_size(), .secret = true},
                       {.name = "ct", .size = kyber->sizes().ct}},
            .operations = {{"keygen", {}, {"pk", "sk"}, keygen, true},
                           {"encrypt", {"pk", "msg"}, {"ct"}, encrypt, true},
                           {"decrypt", {"sk", "ct"}, {"msg"}, decrypt}},
            .standard_inputs = standard_inputs};
}

}  // namespace

std::vector<Scheme> kyber_schemes() {
    return {
        round1(2).with_digest(authors_code_record,
                              "0cac7daf204d7efc87f2718b66167ebba1f4be9c07468c5e2dd17e7004818591"),
        round1(3).with_digest(authors_code_record,
                              "fbb2f010aace06bad1b0e2217371bdaab35d2c3ea57567bcf93c34fc68b9eaea"),
        round1(4).with_digest(authors_code_record,
                              "bcb1b4c8109652be5e6a54c05bec82502fd2c1881d8400f7409689a9e11169c5"),
        kem_scheme("kyber768card", "Kyber768 (card)",
                   "round-1 Kyber with no transforms, on AES and SHA-256",
                   std::make_shared<Kyber>(3, Variant::card)),
        kem_scheme("kyber768cardsha3", "Kyber768 (card, SHA-3)",
                   "kyber768card with G and H by SHA-3",
                   std::make_shared<Kyber>(3, Variant::card_sha3)),
        card_encryption()};
}

}  // namespace pqvp::golden
