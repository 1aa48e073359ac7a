// ML-KEM (FIPS 203). Products are taken in the ring; the transform only encodes keys and matrix.
#include <algorithm>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/fips/rounding.h"
#include "cosim/golden/fips/sampling.h"

namespace pqvp::golden {
namespace {

using fips::Polynomial;
using fips::Vector;

constexpr std::size_t seed_size = 32;
constexpr std::size_t encoded_size = 384;
constexpr unsigned eta2 = 2;

class MlKem final : public Kem {
public:
    MlKem(std::size_t k, unsigned eta1, unsigned du, unsigned dv)
        : k_{k}, eta1_{eta1}, du_{du}, dv_{dv} {}

    [[nodiscard]] Sizes sizes() const override {
        return {.pk = encoded_size * k_ + seed_size,
                .sk = 2 * encoded_size * k_ + 3 * seed_size,
                .ct = 32 * (du_ * k_ + dv_),
                .ss = seed_size};
    }

    // Algorithms 13 and 16
    KeyPair keygen(Random& random) const override {
        const Bytes d_and_z = random.draw(2 * seed_size);
        const Bytes seeds =
            sha3_512(concat(slice(d_and_z, 0, seed_size), Bytes{static_cast<std::uint8_t>(k_)}));
        const Bytes rho = slice(seeds, 0, seed_size);
        const Bytes sigma = slice(seeds, seed_size, seed_size);

        const Vector s = noise_vector(sigma, eta1_, 0);
        Vector t = noise_vector(sigma, eta1_, k_);
        for (std::size_t i = 0; i < k_; ++i) {
            Vector row;
            for (std::size_t j = 0; j < k_; ++j) {
                row.push_back(fips::matrix_entry(ring_, rho, j, i));
            }
            t[i] = ring_.add(ring_.inner_product(row, s), t[i]);
        }
        const Bytes ek = concat(encode(t), rho);
        return {.pk = ek,
                .sk = concat(encode(s), ek, sha3_256(ek), slice(d_and_z, seed_size, seed_size))};
    }

    // Algorithms 17 and 20
    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        if (!is_encapsulation_key(pk)) {
            return std::nullopt;
        }
        return encapsulate(pk, random.draw(seed_size));
    }

    // Algorithms 18 and 21
    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        if (!is_decapsulation_key(sk)) {
            return std::nullopt;
        }
        const Encapsulation again = encapsulate(public_part(sk), decrypt(decode(sk), ct));
        return std::ranges::equal(again.ct, ct)
                   ? again.ss
                   : shake256(concat(sk.last(seed_size), ct), seed_size);
    }

    // Section 7.2
    [[nodiscard]] bool is_encapsulation_key(ByteView ek) const {
        return ek.size() == sizes().pk &&
               std::ranges::max(unpack(ek.first(encoded_size * k_), 12)) < fips::kem_q;
    }

    // Section 7.3
    [[nodiscard]] bool is_decapsulation_key(ByteView dk) const {
        return dk.size() == sizes().sk &&
               sha3_256(public_part(dk)) == slice(dk, dk.size() - 2 * seed_size, seed_size);
    }

private:
    [[nodiscard]] ByteView public_part(ByteView dk) const {
        return dk.subspan(encoded_size * k_, sizes().pk);
    }

    static Polynomial noise(ByteView seed, unsigned eta, std::size_t nonce) {
        const Bytes input = concat(seed, Bytes{static_cast<std::uint8_t>(nonce)});
        return fips::sample_binomial(shake256(input, std::size_t{64} * eta), eta);
    }

    [[nodiscard]] Vector noise_vector(ByteView seed, unsigned eta, std::size_t first_nonce) const {
        Vector v;
        for (std::size_t i = 0; i < k_; ++i) {
            v.push_back(noise(seed, eta, first_nonce + i));
        }
        return v;
    }

    [[nodiscard]] Bytes encode(const Vector& v) const {
        Bytes bytes;
        for (const Polynomial& f : v) {
            bytes = concat(bytes, pack(ring_.ntt(f), 12));
        }
        return bytes;
    }

    /// The vector at the start of a key.
    [[nodiscard]] Vector decode(ByteView key) const {
        Cutter parts{key};
        Vector v;
        for (std::size_t i = 0; i < k_; ++i) {
            v.push_back(ring_.inverse_ntt(unpack(parts.take(encoded_size), 12)));
        }
        return v;
    }

    [[nodiscard]] Encapsulation encapsulate(ByteView ek, ByteView m) const {
        const Bytes key_and_coins = sha3_512(concat(m, sha3_256(ek)));
        return {.ct = encrypt(ek, m, slice(key_and_coins, seed_size, seed_size)),
                .ss = slice(key_and_coins, 0, seed_size)};
    }

    // Algorithm 14
    [[nodiscard]] Bytes encrypt(ByteView ek, ByteView m, ByteView coins) const {
        const Vector y = noise_vector(coins, eta1_, 0);
        const Vector e1 = noise_vector(coins, eta2, k_);
        Bytes c1;
        for (std::size_t i = 0; i < k_; ++i) {
            Vector column;
            for (std::size_t j = 0; j < k_; ++j) {
                column.push_back(fips::matrix_entry(ring_, ek.last(seed_size), i, j));
            }
            const Polynomial u = ring_.add(ring_.inner_product(column, y), e1[i]);
            c1 = concat(c1, pack(fips::compress(u, du_), du_));
        }
        const Polynomial mu = fips::decompress(unpack(m, 1), 1);
        const Polynomial v = ring_.add(ring_.inner_product(decode(ek), y),
                                       ring_.add(noise(coins, eta2, 2 * k_), mu));
        return concat(c1, pack(fips::compress(v, dv_), dv_));
    }

    // Algorithm 15
    [[nodiscard]] Bytes decrypt(const Vector& s, ByteView ct) const {
        Cutter parts{ct};
        Vector u;
        for (std::size_t i = 0; i < k_; ++i) {
            u.push_back(fips::decompress(unpack(parts.take(std::size_t{32} * du_), du_), du_));
        }
        const Polynomial v = fips::decompress(unpack(parts.rest(), dv_), dv_);
        return pack(fips::compress(ring_.subtract(v, ring_.inner_product(s, u)), 1), 1);
    }

    const fips::Ring& ring_ = fips::Ring::kem();
    std::size_t k_;
    unsigned eta1_;
    unsigned du_;
    unsigned dv_;
};

/// What other files than NIST's records hold: FIPS 203's names and coins, and a second ciphertext,
/// `ct_n`, which is to be rejected with the secret `ss_n`.
void add_published_fields(Scheme& scheme) {
    std::vector<Field>& fields = scheme.fields;
    std::ranges::find(fields, "pk", &Field::name)->other_names = {"ek"};
    std::ranges::find(fields, "sk", &Field::name)->other_names = {"dk"};
    std::ranges::find(fields, "ct", &Field::name)->other_names = {"c"};
    std::ranges::find(fields, "ss", &Field::name)->other_names = {"k", "key"};
    fields.front().max_size = 2 * seed_size;  // A seed of 64 bytes is d and z.
    fields.insert(fields.begin() + 1, {{.name = "d", .size = seed_size},
                                       {.name = "z", .size = seed_size},
                                       {.name = "m", .size = seed_size, .other_names = {"msg"}}});
    fields.insert(fields.end(), {{.name = "ct_n", .size = scheme.field("ct").size},
                                 {.name = "ss_n", .size = seed_size}});
    std::ranges::find(scheme.operations, "keygen", &Operation::name)->coins = {"d", "z"};
    std::ranges::find(scheme.operations, "encaps", &Operation::name)->coins = {"m"};
}

/// Adds check_pk(key) and check_sk(key), which refuse a key that fails the standard's checks.
Scheme make_scheme(unsigned number, unsigned category, const MlKem& parameters) {
    const auto kem = std::make_shared<const MlKem>(parameters);
    Scheme scheme = kem_scheme("mlkem" + std::to_string(number), "ML-KEM-" + std::to_string(number),
                               "FIPS 203 KEM, category " + std::to_string(category), kem);
    add_published_fields(scheme);
    scheme.fields.push_back({.name = "key", .size = 0, .max_size = 2 * kem->sizes().sk});
    for (const auto& [name, check] : {std::pair{"check_pk", &MlKem::is_encapsulation_key},
                                      std::pair{"check_sk", &MlKem::is_decapsulation_key}}) {
        const auto golden = [kem, check = check](const Values& inputs, Random& /*random*/) {
            return ((*kem).*check)(inputs[0]) ? Outputs{Values{}} : std::nullopt;
        };
        scheme.operations.push_back(
            {.name = name, .inputs = {"key"}, .golden = golden, .in_records = false});
    }
    return scheme;
}

}  // namespace

std::vector<Scheme> mlkem_schemes() {
    return {make_scheme(512, 1, {2, 3, 10, 4})
                .with_digest(pqclean_record,
                             "c70041a761e01cd6426fa60e9fd6a4412c2be817386c8d0f3334898082512782"),
            make_scheme(768, 3, {3, 2, 10, 4})
                .with_digest(pqclean_record,
                             "5352539586b6c3df58be6158a6250aeff402bd73060b0a3de68850ac074c17c3"),
            make_scheme(1024, 5, {4, 2, 11, 5})
                .with_digest(pqclean_record,
                             "f580d851e5fb27e6876e5e203fa18be4cdbfd49e05d48fec3d3992c8f43a13e6")};
}

}  // namespace pqvp::golden
