// Streamlined NTRU Prime and NTRU LPRime, as submitted to round 3.
#include <algorithm>
#include <array>

#include "cosim/golden/common/aes.h"
#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/ntruprime/encoding.h"
#include "cosim/golden/ternary/ring.h"
#include "cosim/golden/ternary/ternary.h"

namespace pqvp::golden {
namespace {

using NTL::ZZX;

constexpr std::size_t hash_size = 32;
constexpr std::size_t seed_size = 32;

Bytes hash(std::uint8_t prefix, ByteView message) {
    return slice(sha512(concat(Bytes{prefix}, message)), 0, hash_size);
}

template <typename Function>
Coefficients mapped(Coefficients values, Function function) {
    std::ranges::transform(values, values.begin(), function);
    return values;
}

/// The ring, the encodings and the transform to a KEM, which both schemes share.
class NtruPrime : public Kem {
public:
    NtruPrime(long p, long q, std::size_t w)
        : p_{p}, q_{q}, e_{(q - 1) / 2}, w_{w}, rq_{q, trinomial()}, r3_{3, trinomial()} {}

    [[nodiscard]] Sizes sizes() const final {
        const auto [pk, sk, ct, input] = core_sizes();
        return {.pk = pk, .sk = sk + pk + input + hash_size, .ct = ct + hash_size, .ss = hash_size};
    }

    KeyPair keygen(Random& random) const final {
        const auto [pk, sk] = core_keygen(random);
        return {.pk = pk, .sk = concat(sk, pk, random.draw(core_sizes().input), hash(4, pk))};
    }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const final {
        const Bytes r = draw_input(random);
        const Bytes ct = hide(r, pk, hash(4, pk));
        return Encapsulation{.ct = ct, .ss = hash(1, concat(digest(r), ct))};
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const final {
        const CoreSizes core = core_sizes();
        Cutter key{sk};
        const Bytes r = decrypt(key.take(core.sk), ct.first(core.ct));
        const Bytes pk = key.take(core.pk);
        const Bytes rho = key.take(core.input);
        const bool valid = hide(r, pk, key.rest()) == concat(ct);
        return hash(valid ? 1 : 0, concat(digest(valid ? r : rho), ct));
    }

protected:
    struct CoreSizes {
        std::size_t pk, sk, ct, input;
    };

    [[nodiscard]] virtual CoreSizes core_sizes() const = 0;
    virtual KeyPair core_keygen(Random& random) const = 0;
    virtual Bytes draw_input(Random& random) const = 0;
    [[nodiscard]] virtual Bytes encrypt(ByteView input, ByteView pk) const = 0;
    [[nodiscard]] virtual Bytes decrypt(ByteView sk, ByteView ct) const = 0;

    /// What stands for an input in the confirmation and in the session key.
    [[nodiscard]] virtual Bytes digest(ByteView input) const = 0;

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(p_); }
    [[nodiscard]] std::size_t small_size() const { return (count() + 3) / 4; }
    [[nodiscard]] std::size_t rounded_size() const { return encode_rounded({}).size(); }

    /// One call of the generator for each word.
    Coefficients draw_words(Random& random) const {
        return mapped(Coefficients(count()), [&](long) { return unpack(random.draw(4), 32)[0]; });
    }

    [[nodiscard]] ZZX short_from(const Coefficients& words) const {
        return to_polynomial(short_digits(words, w_)) - all_ones(p_);
    }

    [[nodiscard]] Bytes encode_small(const ZZX& a) const {
        return pack(signed_coefficients(a + all_ones(p_), p_), 2);
    }

    [[nodiscard]] ZZX decode_small(ByteView bytes) const {
        return NTL::trunc(to_polynomial(unpack(bytes, 2)), p_) - all_ones(p_);
    }

    /// Takes `a` to Rq, and each coefficient to the nearest multiple of 3.
    [[nodiscard]] Bytes encode_rounded(const ZZX& a) const {
        const auto third = [this](long c) { return (c - centred(c, 3) + e_) / 3; };
        return radix_encode(mapped(signed_coefficients(rq_(a), p_), third), (q_ + 2) / 3);
    }

    [[nodiscard]] ZZX decode_rounded(ByteView bytes) const {
        return 3 * to_polynomial(radix_decode(bytes, count(), (q_ + 2) / 3)) - e_ * all_ones(p_);
    }

    long p_, q_, e_;
    std::size_t w_;
    QuotientRing rq_, r3_;

private:
    [[nodiscard]] ZZX trinomial() const { return binomial(p_, -1) - binomial(1, 0); }

    [[nodiscard]] Bytes hide(ByteView input, ByteView pk, ByteView pk_hash) const {
        return concat(encrypt(input, pk), hash(2, concat(digest(input), pk_hash)));
    }
};

class Streamlined final : public NtruPrime {
public:
    using NtruPrime::NtruPrime;

private:
    [[nodiscard]] CoreSizes core_sizes() const override {
        return {encode_rq({}).size(), 2 * small_size(), rounded_size(), small_size()};
    }

    KeyPair core_keygen(Random& random) const override {
        const auto small = [](long word) { return (3 * (word % (1L << 30)) >> 30) - 1; };
        for (;;) {
            const ZZX g = to_polynomial(mapped(draw_words(random), small));
            if (const std::optional<ZZX> v = r3_.inverse(g)) {
                const ZZX f = short_from(draw_words(random));
                return {.pk = encode_rq(g * rq_.inverse(3 * f).value()),
                        .sk = concat(encode_small(f), encode_small(*v))};
            }
        }
    }

    Bytes draw_input(Random& random) const override {
        return encode_small(short_from(draw_words(random)));
    }

    [[nodiscard]] Bytes encrypt(ByteView input, ByteView pk) const override {
        const ZZX h = to_polynomial(radix_decode(pk, count(), q_)) - e_ * all_ones(p_);
        return encode_rounded(h * decode_small(input));
    }

    [[nodiscard]] Bytes decrypt(ByteView sk, ByteView ct) const override {
        const ZZX f = decode_small(sk.first(small_size()));
        const ZZX v = decode_small(sk.last(small_size()));
        const ZZX r = r3_(rq_(3 * f * decode_rounded(ct)) * v);
        const auto w = static_cast<long>(w_);
        const long zeros = std::ranges::count(signed_coefficients(r, p_), 0);
        return encode_small(p_ - zeros == w ? r : all_ones(w));
    }

    [[nodiscard]] Bytes digest(ByteView input) const override { return hash(3, input); }

    [[nodiscard]] Bytes encode_rq(const ZZX& a) const {
        return radix_encode(to_coefficients(rq_(a) + e_ * all_ones(p_), p_, q_), q_);
    }
};

class LPrime final : public NtruPrime {
public:
    LPrime(long p, long q, std::size_t w, std::array<long, 4> tau)
        : NtruPrime{p, q, w}, tau_{tau} {}

private:
    static constexpr std::size_t input_bits = 256;
    static constexpr std::size_t top_size = input_bits / 2;

    [[nodiscard]] CoreSizes core_sizes() const override {
        return {seed_size + rounded_size(), small_size(), rounded_size() + top_size,
                input_bits / 8};
    }

    KeyPair core_keygen(Random& random) const override {
        const Bytes seed = random.draw(seed_size);
        const ZZX a = short_from(draw_words(random));
        return {.pk = concat(seed, encode_rounded(a * generator(seed))), .sk = encode_small(a)};
    }

    Bytes draw_input(Random& random) const override { return random.draw(input_bits / 8); }

    [[nodiscard]] Bytes encrypt(ByteView input, ByteView pk) const override {
        const ZZX b = short_from(expand(hash(5, input)));
        const ZZX c =
            rq_(b * decode_rounded(pk.subspan(seed_size)) + e_ * to_polynomial(unpack(input, 1)));
        const auto top = [this](long x) { return (tau_[1] * (x + tau_[0]) + 16384) >> 15; };
        return concat(encode_rounded(b * generator(pk.first(seed_size))),
                      pack(mapped(signed_coefficients(c, input_bits), top), 4));
    }

    [[nodiscard]] Bytes decrypt(ByteView sk, ByteView ct) const override {
        const ZZX right =
            tau_[3] * to_polynomial(unpack(ct.last(top_size), 4)) - tau_[2] * all_ones(input_bits);
        const ZZX ab = decode_small(sk) * decode_rounded(ct.first(rounded_size()));
        const ZZX difference =
            rq_(right - ab + static_cast<long>(4 * w_ + 1) * all_ones(input_bits));
        const auto is_negative = [](long x) { return x < 0 ? 1 : 0; };
        return pack(mapped(signed_coefficients(difference, input_bits), is_negative), 1);
    }

    [[nodiscard]] Bytes digest(ByteView input) const override { return concat(input); }

    [[nodiscard]] Coefficients expand(ByteView key) const {
        return unpack(aes_ctr(key, Bytes(16), 4 * count()), 32);
    }

    [[nodiscard]] ZZX generator(ByteView seed) const {
        return to_polynomial(mapped(expand(seed), [this](long word) { return word % q_ - e_; }));
    }

    std::array<long, 4> tau_;
};

Scheme streamlined(long p, long q, std::size_t w) {
    const std::string name = "sntrup" + std::to_string(p);
    return kem_scheme(name, name, "Streamlined NTRU Prime KEM",
                      std::make_shared<Streamlined>(p, q, w));
}

Scheme lprime(long p, long q, std::size_t w, std::array<long, 4> tau) {
    const std::string name = "ntrulpr" + std::to_string(p);
    return kem_scheme(name, name, "NTRU LPRime KEM", std::make_shared<LPrime>(p, q, w, tau));
}

}  // namespace

std::vector<Scheme> ntruprime_schemes() {
    return {streamlined(653, 4621, 288)
                .with_digest(official_record,
                             "91dae8987131825001061f9d194bbfde53b3d17f3962f6992a3ec5fa3cf141d7"),
            streamlined(761, 4591, 286)
                .with_digest(official_record,
                             "2eba10673b9077530ba9c063d22f2534e415a6da42985c333c6baee133cc0ff1"),
            streamlined(857, 5167, 322)
                .with_digest(official_record,
                             "eb63dfbd70483c57c558f00db8211a723255c0c86e395ab4ce88148a623b2d27"),
            lprime(653, 4621, 252, {2175, 113, 2031, 290})
                .with_digest(official_record,
                             "6f8be58bb5d9785a0693fa8d34f5d89193757e1244e26f6182372c3e6de84fb2"),
            lprime(761, 4591, 250, {2156, 114, 2007, 287})
                .with_digest(official_record,
                             "212f68484864e927c674a656ea44ea0f47c048d0dd3518b102c98a9eacd16a72"),
            lprime(857, 5167, 281, {2433, 101, 2265, 324})
                .with_digest(official_record,
                             "cc8c8b8f3e31c07cce27c0e54c636884426593bf0f71c6e9215bde2ed3f516ef")};
}

}  // namespace pqvp::golden
