// The RSA primitives of PKCS #1, with no padding.
#include <algorithm>

#include "cosim/golden/common/ntl.h"
#include "cosim/golden/common/scheme.h"

namespace pqvp::golden {
namespace {

using NTL::ZZ;

constexpr std::size_t modulus_size = 256;
constexpr std::size_t prime_size = 128;
constexpr std::size_t exponent_size = 3;
constexpr long usual_exponent = 65537;

ZZ to_number(Bytes bytes) {
    std::ranges::reverse(bytes);
    return from_little_endian(bytes);
}

Bytes to_field(const ZZ& number, std::size_t size) {
    Bytes bytes = to_little_endian(number, size);
    std::ranges::reverse(bytes);
    return bytes;
}

/// Nothing unless n is odd and has 2,048 bits, e is not 0, and the text is below n.
std::optional<ZZ> power(const ZZ& text, const ZZ& exponent, const ZZ& n) {
    if (NTL::IsOdd(n) == 0 || NTL::NumBits(n) != 8 * modulus_size || NTL::IsZero(exponent) != 0 ||
        NTL::compare(text, n) >= 0) {
        return std::nullopt;
    }
    return NTL::PowerMod(text, exponent, n);
}

/// From n, e, pt.
Outputs encrypt(const Values& inputs, Random& /*random*/) {
    const auto ct = power(to_number(inputs[2]), to_number(inputs[1]), to_number(inputs[0]));
    return ct ? Outputs{Values{to_field(*ct, modulus_size)}} : std::nullopt;
}

/// From n, e, ct, d and the rest of the key. A result that does not encrypt to ct is refused.
Outputs decrypt(const Values& inputs, Random& /*random*/) {
    const ZZ n = to_number(inputs[0]);
    const ZZ ct = to_number(inputs[2]);
    const auto pt = power(ct, to_number(inputs[3]), n);
    const auto again = pt ? power(*pt, to_number(inputs[1]), n) : std::nullopt;
    if (!pt || !again || NTL::compare(*again, ct) != 0) {
        return std::nullopt;
    }
    return Values{to_field(*pt, modulus_size)};
}

ZZ draw_prime(Random& random) {
    Bytes start = random.draw(prime_size);
    start.front() |= 0xc0;  // So that the product has all its bits.
    start.back() |= 1;
    ZZ p = to_number(start);
    while (p % usual_exponent == 1 || NTL::ProbPrime(p) == 0) {
        p += 2;
    }
    return p;
}

Record draw_key_and_text(unsigned count, Random& seeds) {
    Drbg random{draw_seed(count, seeds).at("seed")};
    const ZZ p = draw_prime(random);
    const ZZ q = draw_prime(random);
    const ZZ e{usual_exponent};
    const ZZ d = NTL::InvMod(e, (p - 1) * (q - 1));
    return {{"n", to_field(p * q, modulus_size)},
            {"e", to_field(e, exponent_size)},
            {"d", to_field(d, modulus_size)},
            {"p", to_field(p, prime_size)},
            {"q", to_field(q, prime_size)},
            {"dp", to_field(d % (p - 1), prime_size)},
            {"dq", to_field(d % (q - 1), prime_size)},
            {"qinv", to_field(NTL::InvMod(q % p, p), prime_size)},
            {"pt", to_field(to_number(random.draw(modulus_size)) % (p * q), modulus_size)}};
}

}  // namespace

std::vector<Scheme> rsa_schemes() {
    return {
        {.name = "rsa2048",
         .title = "RSA-2048",
         .description = "raw RSA, the baseline for the smart card",
         .fields = {{"n", modulus_size},
                    {"e", exponent_size},
                    {"d", modulus_size, true},
                    {"p", prime_size, true},
                    {"q", prime_size, true},
                    {"dp", prime_size, true},
                    {"dq", prime_size, true},
                    {"qinv", prime_size, true},
                    {"pt", modulus_size, true},
                    {"ct", modulus_size}},
         .operations =
             {{"encrypt", {"n", "e", "pt"}, {"ct"}, encrypt},
              {"decrypt", {"n", "e", "ct", "d", "p", "q", "dp", "dq", "qinv"}, {"pt"}, decrypt}},
         .standard_inputs = draw_key_and_text}};
}

}  // namespace pqvp::golden
