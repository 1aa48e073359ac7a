// Round5's CCA KEM on its ring sets, in the last version, of April 2020.
#include <algorithm>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/kinds.h"
#include "cosim/golden/ternary/ring.h"

namespace pqvp::golden {
namespace {

using NTL::ZZX;

/// The code XE5: ten registers of parity bits, or none.
class Code {
public:
    Code(std::size_t message_bits, std::vector<std::size_t> registers)
        : message_bits_{message_bits}, registers_{std::move(registers)} {}

    [[nodiscard]] bool empty() const { return registers_.empty(); }
    [[nodiscard]] std::size_t length() const { return encode(Coefficients(message_bits_)).size(); }

    [[nodiscard]] Coefficients encode(Coefficients bits) const {
        for (const std::size_t size : registers_) {
            bits.resize(bits.size() + size);
        }
        for (std::size_t i = 0; i < message_bits_; ++i) {
            for (const std::size_t parity : parities_of(i)) {
                bits[parity] ^= bits[i];
            }
        }
        return bits;
    }

    [[nodiscard]] Coefficients correct(const Coefficients& received) const {
        Coefficients message = received;
        message.resize(message_bits_);
        const Coefficients expected = encode(message);
        const auto fails = [&](std::size_t parity) { return received[parity] != expected[parity]; };
        for (std::size_t i = 0; i < message_bits_; ++i) {
            message[i] ^= std::ranges::count_if(parities_of(i), fails) >= 6 ? 1 : 0;
        }
        return message;
    }

private:
    /// The places in the codeword of the parity bits that a message bit belongs to.
    [[nodiscard]] std::vector<std::size_t> parities_of(std::size_t bit) const {
        std::vector<std::size_t> places;
        std::size_t start = message_bits_;
        for (const std::size_t size : registers_) {
            places.push_back(start + (places.empty() ? bit / (message_bits_ / size) : bit % size));
            start += size;
        }
        return places;
    }

    std::size_t message_bits_;
    std::vector<std::size_t> registers_;
};

struct Set {
    std::size_t kappa;  ///< In bytes.
    long n;
    std::size_t h;
    unsigned q_bits, p_bits, t_bits;
    std::size_t draws;
    std::vector<std::size_t> registers;
};

class Round5 final : public Kem {
public:
    explicit Round5(const Set& set)
        : set_{set},
          code_{8 * set.kappa, set.registers},
          mu_{static_cast<long>(code_.length())},
          h1_{1L << (set.q_bits - set.p_bits - 1)} {}

    [[nodiscard]] Sizes sizes() const override {
        const std::size_t pk = set_.kappa + u_size();
        const std::size_t v_size = (code_.length() * set_.t_bits + 7) / 8;
        return {.pk = pk,
                .sk = 2 * set_.kappa + pk,
                .ct = u_size() + v_size + set_.kappa,
                .ss = set_.kappa};
    }

    KeyPair keygen(Random& random) const override {
        const Bytes sigma = random.draw(set_.kappa);
        const Bytes seed = random.draw(set_.kappa);
        const Bytes y = random.draw(set_.kappa);
        const Bytes pk = concat(sigma, rounded_product(sigma, ternary("SGEN", seed)));
        return {.pk = pk, .sk = concat(seed, y, pk)};
    }

    std::optional<Encapsulation> encaps(ByteView pk, Random& random) const override {
        return encapsulate(random.draw(set_.kappa), concat(pk));
    }

    [[nodiscard]] std::optional<Bytes> decaps(ByteView sk, ByteView ct) const override {
        Cutter key{sk};
        const Bytes message = decrypt(ternary("SGEN", key.take(set_.kappa)), ct);
        const Bytes y = key.take(set_.kappa);
        const Encapsulation again = encapsulate(message, key.rest());
        return again.ct == concat(ct) ? again.ss : hash("HCCAKEM", y, concat(ct), set_.kappa);
    }

private:
    enum class Form { fixed, xof };

    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(set_.n); }
    [[nodiscard]] std::size_t u_size() const { return (count() * set_.p_bits + 7) / 8; }

    /// TupleHash of SP 800-185, of three elements.
    [[nodiscard]] Bytes hash(std::string_view label, ByteView first, const Bytes& second,
                             std::size_t length, Form form = Form::fixed) const {
        const Bytes message =
            concat(encode_string(to_bytes(label)), encode_string(first), encode_string(second),
                   right_encode(form == Form::xof ? 0 : 8 * length));
        return cshake(set_.kappa == 16 ? 128 : 256, message, length, to_bytes("TupleHash"), {});
    }

    [[nodiscard]] ZZX generate_a(ByteView sigma) const {
        Bytes runs;
        for (std::uint8_t i = 0; i < 8; ++i) {
            runs = concat(runs, hash("AGEN", sigma, {i}, 2 * ((count() + 7) / 8)));
        }
        return NTL::trunc(to_polynomial(unpack(runs, 16)), set_.n);
    }

    [[nodiscard]] ZZX ternary(std::string_view label, ByteView seed) const {
        Coefficients values(count());
        std::size_t placed = 0;
        for (const long word : unpack(hash(label, seed, {0}, 2 * set_.draws, Form::xof), 16)) {
            const auto place = static_cast<std::size_t>(word / (65536 / set_.n));
            if (placed < set_.h && place < count() && values[place] == 0) {
                values[place] = placed++ % 2 == 0 ? 1 : -1;
            }
        }
        return to_polynomial(values);
    }

    [[nodiscard]] Bytes rounded_product(ByteView sigma, const ZZX& secret) const {
        const long q = 1L << set_.q_bits;
        const QuotientRing ring{q, all_ones(set_.n + 1)};
        Coefficients values = to_coefficients(ring(generate_a(sigma) * secret), set_.n, q);
        for (long& value : values) {
            value = mod(value + h1_, q) >> (set_.q_bits - set_.p_bits);
        }
        return pack(values, set_.p_bits);
    }

    /// The coefficients of a product that carry the codeword.
    [[nodiscard]] Coefficients sample(ByteView packed, const ZZX& secret) const {
        const long p = 1L << set_.p_bits;
        const QuotientRing ring{p, code_.empty() ? all_ones(set_.n + 1) : binomial(set_.n + 1, -1)};
        const ZZX a = NTL::trunc(to_polynomial(unpack(packed, set_.p_bits)), set_.n);
        return to_coefficients(ring(a * secret) >> (code_.empty() ? 0 : 1), mu_, p);
    }

    [[nodiscard]] Bytes encrypt(ByteView message, ByteView rho, ByteView pk) const {
        const ZZX r = ternary("RGEN", rho);
        const Coefficients codeword = code_.encode(unpack(message, 1));
        Coefficients v = sample(pk.subspan(set_.kappa), r);
        for (std::size_t i = 0; i < v.size(); ++i) {
            v[i] =
                ((v[i] + h1_) >> (set_.p_bits - set_.t_bits)) + (codeword[i] << (set_.t_bits - 1));
        }
        return concat(rounded_product(pk.first(set_.kappa), r), pack(v, set_.t_bits));
    }

    [[nodiscard]] Bytes decrypt(const ZZX& s, ByteView ct) const {
        const unsigned dropped = set_.p_bits - set_.t_bits;
        const long p = 1L << set_.p_bits;
        const long h3 = (1L << (dropped - 1)) + p / 4 - h1_;
        const Coefficients v = unpack(ct.subspan(u_size()), set_.t_bits);
        Coefficients bits = sample(ct.first(u_size()), s);
        for (std::size_t i = 0; i < bits.size(); ++i) {
            bits[i] = mod((v[i] << dropped) - bits[i] + h3, p) >> (set_.p_bits - 1);
        }
        return pack(code_.correct(bits), 1);
    }

    [[nodiscard]] Encapsulation encapsulate(ByteView message, const Bytes& pk) const {
        const Bytes expanded = hash("GCCAKEM", message, pk, 3 * set_.kappa);
        Cutter parts{expanded};
        const Bytes l = parts.take(set_.kappa);
        const Bytes g = parts.take(set_.kappa);
        const Bytes ct = concat(encrypt(message, parts.rest(), pk), g);
        return {.ct = ct, .ss = hash("HCCAKEM", l, ct, set_.kappa)};
    }

    Set set_;
    Code code_;
    long mu_;
    long h1_;
};

Scheme round5(const char* name, const char* title, const Set& set) {
    return kem_scheme(name, title,
                      set.registers.empty() ? "ring-LWR KEM" : "ring-LWR KEM with error correction",
                      std::make_shared<Round5>(set));
}

}  // namespace

std::vector<Scheme> round5_schemes() {
    return {round5("r5nd1cca0d", "R5ND_1CCA_0d", {16, 586, 182, 13, 9, 4, 357})
                .with_digest(official_record,
                             "2e67138039c98c0ac55a6c17e9bd2dfa2faf48c932ea9dfb7765644c5d6d891d"),
            round5("r5nd3cca0d", "R5ND_3CCA_0d", {24, 852, 212, 12, 9, 5, 414})
                .with_digest(official_record,
                             "1d6de61da23ec7fe365e292265b96ecf730e38ee2dfc5c3d4f372d20c3aee9e7"),
            round5("r5nd5cca0d", "R5ND_5CCA_0d", {32, 1170, 222, 13, 9, 5, 418})
                .with_digest(official_record,
                             "ffa32ea005ef4ab4ba8e472686050b88f3edeb047ee0a19ce3a6f7bab12a34f2"),
            round5("r5nd1cca5d", "R5ND_1CCA_5d",
                   {16, 508, 136, 10, 7, 4, 269, {16, 11, 13, 16, 17, 19, 21, 23, 25, 29}})
                .with_digest(official_record,
                             "2f7cf964c0a86d37b3718f2fa7f1cd6cf28ec9863b79990516cd8eb47b4fcaeb"),
            round5("r5nd3cca5d", "R5ND_3CCA_5d",
                   {24, 756, 242, 12, 8, 3, 499, {24, 13, 16, 17, 19, 21, 23, 25, 29, 31}})
                .with_digest(official_record,
                             "002142423dd4d6d7f1b2e7bed26c0ff20f0ff50220a7c40276fd1959fbaf05d1"),
            round5("r5nd5cca5d", "R5ND_5CCA_5d",
                   {32, 946, 388, 11, 8, 5, 856, {16, 16, 17, 19, 21, 23, 25, 29, 31, 37}})
                .with_digest(official_record,
                             "cc3bf35f25af79345e69fde48690737d85c05493731a32c3bbd4b13776f37014")};
}

}  // namespace pqvp::golden
