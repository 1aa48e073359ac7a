// FrodoKEM with SHAKE, as submitted to round 3: learning with errors over plain matrices.
#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/frodo/matrix.h"

namespace pqvp::golden {
namespace {

using frodo::entries_of;
using frodo::Matrix;
using frodo::to_matrix;

constexpr long nbar = 8;
constexpr std::size_t seed_a_size = 16;

class Frodo final : public Kem {
public:
    /// The dimension, the bits of q, and the message bits in each entry.
    Frodo(long n, unsigned d, unsigned b) : n_{n}, d_{d}, b_{b}, length_{std::size_t{b} * nbar} {}

    [[nodiscard]] Sizes sizes() const override {
        const std::size_t pk = seed_a_size + packed_size(n_);
        return {.pk = pk,
                .sk = length_ + pk + words_size(n_) + length_,
                .ct = packed_size(n_) + packed_size(nbar),
                .ss = length_};
    }

    KeyPair keygen(Random& random) const override {
        const frodo::Modulus modulus;
        const Bytes coins = random.draw(2 * length_ + seed_a_size);
        Cutter parts{coins};
        const Bytes s = parts.take(length_);
        const Bytes words = xof(concat(Bytes{0x5f}, parts.take(length_)), 2 * words_size(n_));
        const Bytes seed_a = xof(parts.rest(), seed_a_size);

        Cutter stream{words};
        const Matrix s_transposed = sample(stream, n_, n_);
        const Matrix e = sample(stream, n_, nbar);
        const Bytes pk = concat(seed_a, pack_matrix(a(seed_a) * transpose(s_transposed) + e));
        return {.pk = pk,
                .sk = concat(s, pk, pack(entries_of(s_transposed), 16), xof(pk, length_))};
    }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        const frodo::Modulus modulus;
        return encapsulate(random.draw(length_), pk, xof(pk, length_));
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        const frodo::Modulus modulus;
        Cutter key{sk};
        const Bytes s = key.take(length_);
        const Bytes pk = key.take(sizes().pk);
        const Matrix s_transposed = to_matrix(unpack(key.take(words_size(n_)), 16), n_);

        Cutter parts{ct};
        const Matrix b_prime = unpack_matrix(parts.take(packed_size(n_)), n_);
        const Matrix c = unpack_matrix(parts.rest(), nbar);
        const Bytes message = decode(c - b_prime * transpose(s_transposed));

        const Encapsulation again = encapsulate(message, pk, key.rest());
        return again.ct == concat(ct) ? again.ss : xof(concat(ct, s), length_);
    }

private:
    // The bytes of a matrix with these and nbar as its sides.
    [[nodiscard]] std::size_t packed_size(long side) const { return side * nbar * d_ / 8; }
    static std::size_t words_size(long side) { return side * nbar * 2; }

    [[nodiscard]] Bytes xof(ByteView message, std::size_t length) const {
        return (n_ == 640 ? shake128 : shake256)(message, length);
    }

    [[nodiscard]] Matrix a(ByteView seed) const {
        Coefficients entries;
        entries.reserve(n_ * n_);
        for (long i = 0; i < n_; ++i) {
            const Coefficients row = unpack(shake128(concat(pack({i}, 16), seed), 2 * n_), 16);
            entries.insert(entries.end(), row.begin(), row.end());
        }
        return to_matrix(entries, n_);
    }

    Matrix sample(Cutter& stream, long side, long columns) const {
        return to_matrix(frodo::noise(n_, stream.take(words_size(side))), columns);
    }

    [[nodiscard]] Bytes pack_matrix(const Matrix& matrix) const {
        return pack(entries_of(matrix), d_, BitOrder::msb_first);
    }

    [[nodiscard]] Matrix unpack_matrix(ByteView bytes, long columns) const {
        return to_matrix(unpack(bytes, d_, BitOrder::msb_first), columns);
    }

    [[nodiscard]] Matrix encode(ByteView message) const {
        return to_matrix(unpack(message, b_), nbar) * (1L << (d_ - b_));
    }

    [[nodiscard]] Bytes decode(const Matrix& matrix) const {
        Coefficients entries = entries_of(matrix);
        for (long& entry : entries) {
            entry = (entry + (1L << (d_ - b_ - 1))) >> (d_ - b_);
        }
        return pack(entries, b_);
    }

    [[nodiscard]] Encapsulation encapsulate(ByteView message, ByteView pk, ByteView pk_hash) const {
        const Bytes seed_and_key = xof(concat(pk_hash, message), 2 * length_);
        const Bytes words = xof(concat(Bytes{0x96}, slice(seed_and_key, 0, length_)),
                                2 * words_size(n_) + words_size(nbar));
        Cutter stream{words};
        const Matrix s = sample(stream, n_, n_);
        const Matrix e1 = sample(stream, n_, n_);
        const Matrix e2 = sample(stream, nbar, nbar);

        const Matrix b = unpack_matrix(pk.subspan(seed_a_size), nbar);
        const Bytes ct = concat(pack_matrix(s * a(pk.first(seed_a_size)) + e1),
                                pack_matrix(s * b + e2 + encode(message)));
        return {.ct = ct, .ss = xof(concat(ct, slice(seed_and_key, length_, length_)), length_)};
    }

    long n_;
    unsigned d_;
    unsigned b_;
    std::size_t length_;  ///< Of a message, a seed, a key and a hash.
};

}  // namespace

std::vector<Scheme> frodo_schemes() {
    return {kem_scheme("frodokem640shake", "FrodoKEM-640-SHAKE", "LWE KEM, category 1",
                       std::make_shared<Frodo>(640, 15, 2))
                .with_digest(pqclean_record,
                             "df2b77b8e108c61d16c78a99e79f3351ab15840a690f25c1f87a8e89295e9219"),
            kem_scheme("frodokem976shake", "FrodoKEM-976-SHAKE", "LWE KEM, category 3",
                       std::make_shared<Frodo>(976, 16, 3))
                .with_digest(pqclean_record,
                             "0d3d3a3ad11b69a93e72f1233b310884e97be8d16c9981bf1eb1321880cd0658"),
            kem_scheme("frodokem1344shake", "FrodoKEM-1344-SHAKE", "LWE KEM, category 5",
                       std::make_shared<Frodo>(1344, 16, 4))
                .with_digest(pqclean_record,
                             "6e54e319cc590c3f136af81990a04cd0009ef78dec92825d2eb834adfec661dc")};
}

}  // namespace pqvp::golden
