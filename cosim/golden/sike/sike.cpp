// Uncompressed SIKE, as submitted to round 2.
// SIKE was broken in 2022. It is here as a workload for big-field hardware, and protects nothing.
#include <fmt/core.h>

#include <algorithm>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/common/ntl.h"
#include "cosim/golden/sike/sets.h"
#include "cosim/golden/sike/sidh.h"

namespace pqvp::golden {
namespace {

using namespace sike;
using NTL::ZZ;

struct Side {
    Torsion torsion;
    long scalar_bits;
    BasisText basis;

    [[nodiscard]] std::size_t scalar_size() const { return (scalar_bits + 7) / 8; }

    [[nodiscard]] ZZ scalar(ByteView bytes) const {
        return trunc_ZZ(from_little_endian(bytes), scalar_bits);
    }
};

Basis parse(const BasisText& text) {
    const auto number = [](const char* digits) {
        Bytes bytes = from_hex(digits).value_or(Bytes{});
        std::reverse(bytes.begin(), bytes.end());
        return from_little_endian(bytes);
    };
    Basis basis;
    for (std::size_t i = 0; i < basis.size(); ++i) {
        basis[i] = QuadraticField::element(number(text[2 * i]), number(text[2 * i + 1]));
    }
    return basis;
}

class Sike final : public Kem {
public:
    explicit Sike(const Set& set)
        : prime_{NTL::power2_ZZ(set.e2) * NTL::power_ZZ(3, set.e3) - 1},
          element_size_{static_cast<std::size_t>(NumBytes(prime_))},
          secret_size_{set.secret_size},
          two_{{2, set.e2}, set.e2, set.basis2},
          three_{{3, set.e3}, NumBits(NTL::power_ZZ(3, set.e3)) - 1, set.basis3} {}

    [[nodiscard]] Sizes sizes() const override {
        const std::size_t key = 6 * element_size_;
        return {key, secret_size_ + three_.scalar_size() + key, key + secret_size_, secret_size_};
    }

    KeyPair keygen(Random& random) const override {
        const QuadraticField field = enter_field();
        const Bytes z = random.draw(secret_size_);
        const ZZ k3 = three_.scalar(random.draw(three_.scalar_size()));
        const Bytes pk = public_key(three_, k3, two_);
        return {pk, concat(z, to_little_endian(k3, three_.scalar_size()), pk)};
    }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        const QuadraticField field = enter_field();
        const std::optional<Basis> key = decode(pk);
        if (!key || !is_sound(*key, two_.torsion.exponent)) {
            return std::nullopt;
        }
        const Bytes m = random.draw(secret_size_);
        const ZZ k2 = ephemeral(m, pk);
        const Bytes ct = concat(public_key(two_, k2, three_), pad(m, two_, k2, *key));
        return Encapsulation{ct, shake256(concat(m, ct), secret_size_)};
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        const QuadraticField field = enter_field();
        Cutter parts{sk};
        const Bytes z = parts.take(secret_size_);
        const ZZ k3 = three_.scalar(parts.take(three_.scalar_size()));
        return shake256(concat(decrypt(ct, k3, parts.rest()).value_or(z), ct), secret_size_);
    }

private:
    [[nodiscard]] QuadraticField enter_field() const { return {prime_, 0, -1}; }

    /// Nothing unless encrypting the message again gives the same first part.
    [[nodiscard]] std::optional<Bytes> decrypt(ByteView ct, const ZZ& k3, ByteView pk) const try {
        Cutter parts{ct};
        const Bytes c0 = parts.take(sizes().pk);
        const std::optional<Basis> key = decode(c0);
        if (!key) {
            return std::nullopt;
        }
        const Bytes m = pad(parts.rest(), three_, k3, *key);
        return public_key(two_, ephemeral(m, pk), three_) == c0 ? std::optional{m} : std::nullopt;
    } catch (const Degenerate&) {
        return std::nullopt;
    }

    [[nodiscard]] ZZ ephemeral(ByteView m, ByteView pk) const {
        return two_.scalar(shake256(concat(m, pk), two_.scalar_size()));
    }

    [[nodiscard]] Bytes public_key(const Side& side, const ZZ& scalar, const Side& other) const {
        const Basis carried = parse(other.basis);
        const std::vector<Element> images =
            walk(parse(side.basis), side.torsion, scalar, {carried.begin(), carried.end()}).images;
        return concat(encode(images[0]), encode(images[1]), encode(images[2]));
    }

    /// The text XOR the hash of the shared j-invariant.
    [[nodiscard]] Bytes pad(ByteView text, const Side& side, const ZZ& scalar,
                            const Basis& key) const {
        const Element j = walk(key, side.torsion, scalar).curve.j_invariant();
        Bytes padded = shake256(encode(j), secret_size_);
        std::ranges::transform(padded, text, padded.begin(), std::bit_xor<std::uint8_t>{});
        return padded;
    }

    [[nodiscard]] Bytes encode(const Element& element) const {
        return concat(to_little_endian(rep(coeff(rep(element), 0)), element_size_),
                      to_little_endian(rep(coeff(rep(element), 1)), element_size_));
    }

    /// Nothing if a coordinate is not below p.
    [[nodiscard]] std::optional<Basis> decode(ByteView key) const {
        Cutter parts{key};
        Basis basis;
        for (Element& element : basis) {
            const ZZ real = from_little_endian(parts.take(element_size_));
            const ZZ imaginary = from_little_endian(parts.take(element_size_));
            if (real >= prime_ || imaginary >= prime_) {
                return std::nullopt;
            }
            element = QuadraticField::element(real, imaginary);
        }
        return basis;
    }

    ZZ prime_;
    std::size_t element_size_;
    std::size_t secret_size_;
    Side two_;
    Side three_;
};

Scheme scheme_of(const Set& set) {
    return kem_scheme(fmt::format("sikep{}", set.prime_bits),
                      fmt::format("SIKEp{}", set.prime_bits),
                      "isogeny KEM, broken in 2022: only a workload for big-field hardware",
                      std::make_shared<Sike>(set));
}

}  // namespace

std::vector<Scheme> sike_schemes() {
    return {
        scheme_of(sets[0]).with_digest(
            official_record, "6f467a94ec7edebe2722963dbe63edf4c0d7585075c1a490b31efc9297cb5008"),
        scheme_of(sets[1]).with_digest(
            official_record, "1d3cf07bdc02d7bf25d39d24e9da82630180987aa736e7e1c01ce07c2793d51a"),
        scheme_of(sets[2]).with_digest(
            official_record, "531e0c552de4eb1b6ec2532d33d631157f96315725701c81bf21b819321126b6"),
        scheme_of(sets[3]).with_digest(
            official_record, "9cab6bd714fbc118861f78cf13c146b93b1e7f8bba4f0d3cf953f0349c41ca11"),
    };
}

}  // namespace pqvp::golden
