// NTRU-HPS and NTRU-HRSS, as submitted to round 3.
#include <algorithm>
#include <numeric>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/ternary/ring.h"
#include "cosim/golden/ternary/ternary.h"

namespace pqvp::golden {
namespace {

using NTL::ZZX;

constexpr std::size_t prf_key_size = 32;

class Ntru final : public Kem {
public:
    /// q = 2^log_q. HRSS has no fixed weight, which 0 stands for.
    Ntru(long n, unsigned log_q, std::size_t weight)
        : n_{n},
          packed_count_{static_cast<std::size_t>(n - 1)},
          log_q_{log_q},
          weight_{weight},
          rq_{1L << log_q, binomial(n, -1)},
          sq_{1L << log_q, all_ones(n)},
          s2_{2, all_ones(n)},
          s3_{3, all_ones(n)} {}

    [[nodiscard]] Sizes sizes() const override {
        const std::size_t pk = (packed_count_ * log_q_ + 7) / 8;
        return {.pk = pk, .sk = 2 * pack3_size() + pk + prf_key_size, .ct = pk, .ss = 32};
    }

    KeyPair keygen(Random& random) const override {
        auto [f, g] = sample_pair(random);
        if (!hps()) {
            f = with_positive_correlation(f);
            g = with_positive_correlation(g) * binomial(1, -1);
        }
        const ZZX h = rq_(3 * g * sq_inverse(f));
        return {.pk = pack_q(h),
                .sk = concat(pack3(f), pack3(s3_.inverse(f).value()), pack_q(sq_inverse(h)),
                             random.draw(prf_key_size))};
    }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        const auto [r, m] = sample_pair(random);
        return Encapsulation{.ct = pack_q(rq_(r * unpack_sum_zero(pk) + lift(m))),
                             .ss = sha3_256(concat(pack3(r), pack3(m)))};
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        Cutter key{sk};
        const ZZX f = unpack3(key.take(pack3_size()));
        const ZZX fp = unpack3(key.take(pack3_size()));
        const ZZX hq = to_polynomial(unpack(key.take(sizes().pk), log_q_));
        const ZZX c = unpack_sum_zero(ct);

        const ZZX m = s3_(rq_(c * f) * fp);
        const ZZX r = sq_((c - lift(m)) * hq);
        const bool valid =
            pack_q(c) == concat(ct) && r == s3_(r) && (!hps() || has_fixed_weight(m));
        return sha3_256(valid ? concat(pack3(r), pack3(m)) : concat(key.rest(), ct));
    }

private:
    [[nodiscard]] bool hps() const { return weight_ != 0; }
    [[nodiscard]] std::size_t pack3_size() const { return (packed_count_ + 4) / 5; }

    [[nodiscard]] std::pair<ZZX, ZZX> sample_pair(Random& random) const {
        const Bytes coins = random.draw(packed_count_ + (packed_count_ * (hps() ? 30 : 8) + 7) / 8);
        Cutter parts{coins};
        const Coefficients first = unpack(parts.take(packed_count_), 8);
        const Coefficients second =
            hps() ? fixed_type_digits(unpack(parts.rest(), 30), weight_) : unpack(parts.rest(), 8);
        return {s3_(to_polynomial(first)), s3_(to_polynomial(second))};
    }

    [[nodiscard]] ZZX with_positive_correlation(const ZZX& polynomial) const {
        Coefficients v = signed_coefficients(polynomial, n_);
        if (std::inner_product(v.begin() + 1, v.end(), v.begin(), 0L) < 0) {
            for (std::size_t i = 0; i < v.size(); i += 2) {
                v[i] = -v[i];
            }
        }
        return to_polynomial(v);
    }

    [[nodiscard]] bool has_fixed_weight(const ZZX& m) const {
        const Coefficients values = signed_coefficients(m, n_);
        const auto half = static_cast<long>(weight_ / 2);
        return std::ranges::count(values, 1) == half && std::ranges::count(values, -1) == half;
    }

    [[nodiscard]] ZZX lift(const ZZX& m) const {
        const ZZX x_minus_1 = binomial(1, -1);
        return hps() ? m : x_minus_1 * s3_(m * s3_.inverse(x_minus_1).value());
    }

    /// Each Newton step doubles the bits that are right.
    [[nodiscard]] ZZX sq_inverse(const ZZX& a) const {
        ZZX v = s2_.inverse(a).value();
        for (unsigned bits = 1; bits < log_q_; bits *= 2) {
            v = sq_(v * (2 - a * v));
        }
        return v;
    }

    [[nodiscard]] Bytes pack3(const ZZX& a) const {
        return pack_trits(to_coefficients(a, n_ - 1, 3));
    }

    [[nodiscard]] ZZX unpack3(ByteView bytes) const {
        Coefficients digits = unpack_trits(bytes);
        digits.resize(packed_count_);
        return s3_(to_polynomial(digits));
    }

    [[nodiscard]] Bytes pack_q(const ZZX& a) const {
        return pack(to_coefficients(a, n_ - 1, 1L << log_q_), log_q_);
    }

    [[nodiscard]] ZZX unpack_sum_zero(ByteView bytes) const {
        Coefficients values = unpack(bytes, log_q_);
        values.push_back(-std::reduce(values.begin(), values.end()));
        return to_polynomial(values);
    }

    long n_;
    std::size_t packed_count_;
    unsigned log_q_;
    std::size_t weight_;
    QuotientRing rq_, sq_, s2_, s3_;
};

Scheme ntru_scheme(const std::string& name, const char* description, long n, unsigned log_q,
                   std::size_t weight) {
    return kem_scheme(name, name, description, std::make_shared<Ntru>(n, log_q, weight));
}

}  // namespace

std::vector<Scheme> ntru_schemes() {
    return {ntru_scheme("ntruhps2048509", "NTRU-HPS KEM, category 1", 509, 11, 254)
                .with_digest(official_record,
                             "fc314366fbe795e2db6d29abb9f5b2ff43f0f608d0bd66161f9450364f0d271b"),
            ntru_scheme("ntruhps2048677", "NTRU-HPS KEM, category 3", 677, 11, 254)
                .with_digest(official_record,
                             "33e2cad6c2a2f17991517050d7a1b745908c84b8283a4e0f07dbe6f62d166507"),
            ntru_scheme("ntruhps4096821", "NTRU-HPS KEM, category 5", 821, 12, 510)
                .with_digest(official_record,
                             "1a8382ae0c801a43cf461c98d22743f5b2d8a1ffed1b1df0dd767de2c2874597"),
            ntru_scheme("ntruhrss701", "NTRU-HRSS KEM, category 3", 701, 13, 0)
                .with_digest(official_record,
                             "501e000c3eb374ffbfb81b0f16673a6282116465936608d7d164b05635e769e8")};
}

}  // namespace pqvp::golden
