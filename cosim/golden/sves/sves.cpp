#include "cosim/golden/sves/sves.h"

#include <algorithm>
#include <set>

#include "cosim/golden/common/hashes.h"
#include "cosim/golden/common/ntl.h"
#include "cosim/golden/ternary/ring.h"

namespace pqvp::golden::sves {
namespace {

using NTL::ZZX;

constexpr long q = 2048;
constexpr unsigned unlimited = ~0U;

Bytes pack_msb(const Coefficients& values, unsigned width) {
    return pack(values, width, BitOrder::msb_first);
}

Coefficients unpack_msb(ByteView bytes, unsigned width) {
    return unpack(bytes, width, BitOrder::msb_first);
}

/// Mod x^N - 1 and q.
Coefficients reduced(const Set& set, const ZZX& a) {
    return to_coefficients(NTL::trunc(a, set.n) + NTL::RightShift(a, set.n), set.n, q);
}

ZZX product(const Set& set, const ZZX& a, const ZZX& b) {
    return to_polynomial(reduced(set, a * b));
}

ZZX unpack_polynomial(const Set& set, ByteView bytes) {
    return NTL::trunc(to_polynomial(unpack_msb(bytes, 11)), set.n);
}

/// With +1 at the first `plus` indices, and -1 at the others.
ZZX ternary(const Coefficients& positions, std::size_t plus) {
    ZZX result;
    for (std::size_t i = 0; i < positions.size(); ++i) {
        NTL::SetCoeff(result, positions[i], i < plus ? 1 : -1);
    }
    return result;
}

/// Trits as -1, 0 and 1.
ZZX lifted(Coefficients trits) {
    for (long& trit : trits) {
        trit = centred(trit, 3);
    }
    return to_polynomial(trits);
}

/// Mod 2, and then four Newton steps, each of which doubles the bits that are right. Mod 2, x^N - 1
/// is x + 1 times factors of so high a degree that no f ever drawn lacks an inverse.
ZZX inverse(const Set& set, const ZZX& f) {
    ZZX v = QuotientRing{2, binomial(set.n, -1)}.inverse(f).value();
    for (int step = 0; step < 4; ++step) {
        v = product(set, v, 2 - product(set, f, v));
    }
    return v;
}

Bytes counter_hash(ByteView z, unsigned counter) {
    return sha256(concat(z, pack_msb({counter}, 32)));
}

bool passes_weight_check(const Set& set, const Coefficients& trits) {
    return std::ranges::all_of(std::array{0, 1, 2}, [&](long value) {
        return static_cast<std::size_t>(std::ranges::count(trits, value)) >= set.d;
    });
}

/// BPGM, and then R = r h.
std::optional<Coefficients> blind(const Set& set, ByteView pk, ByteView message, ByteView b,
                                  unsigned hashes) {
    const auto r = indices(set, concat(set.oid, message, b, pk.first(set.l)), 2 * set.d, hashes);
    if (!r) {
        return std::nullopt;
    }
    return reduced(set, ternary(*r, set.d) * unpack_polynomial(set, pk));
}

/// T2B. Nothing for the pair (2, 2).
std::optional<Bytes> trits_to_bytes(Coefficients trits) {
    trits.push_back(0);
    Coefficients values;
    for (std::size_t i = 0; i + 1 < trits.size(); i += 2) {
        values.push_back(3 * trits[i] + trits[i + 1]);
    }
    return std::ranges::max(values) < 8 ? std::optional{pack_msb(values, 3)} : std::nullopt;
}

}  // namespace

std::optional<Coefficients> indices(const Set& set, ByteView seed, std::size_t count,
                                    unsigned hashes) {
    constexpr long chunks = 1 << 13;
    const Bytes z = sha256(seed);
    Bytes stream;
    std::size_t used = 0;
    Coefficients list;
    for (unsigned counter = 0; counter < hashes; ++counter) {
        stream = concat(stream, counter_hash(z, counter));
        for (const Coefficients values = unpack_msb(stream, 13); used < values.size(); ++used) {
            const long v = values[used];
            if (v < chunks - chunks % set.n && std::ranges::count(list, v % set.n) == 0) {
                list.push_back(v % set.n);
            }
            if (list.size() == count) {
                return list;
            }
        }
    }
    return std::nullopt;
}

std::optional<Coefficients> mask(const Set& set, const Coefficients& big_r, unsigned hashes) {
    const Bytes z = sha256(pack_msb(big_r, 2));
    Coefficients trits;
    for (unsigned counter = 0; counter < hashes; ++counter) {
        for (const long byte : counter_hash(z, counter)) {
            if (byte < 243) {
                trits.insert(trits.end(),
                             {byte % 3, byte / 3 % 3, byte / 9 % 3, byte / 27 % 3, byte / 81});
            }
        }
        if (std::ssize(trits) >= set.n) {
            trits.resize(set.n);
            return trits;
        }
    }
    return std::nullopt;
}

Coefficients message_trits(const Set& set, ByteView message, ByteView b) {
    Bytes formatted = concat(b, Bytes{static_cast<std::uint8_t>(message.size())}, message);
    formatted.resize(set.l + 1 + set.max_message + 3);
    Coefficients trits;
    for (const long v : unpack_msb(formatted, 3)) {
        trits.insert(trits.end(), {v / 3, v % 3});
    }
    trits.resize(set.n);
    return trits;
}

Keys keygen(const Set& set, Random& random) {
    const Coefficients big_f = indices(set, random.draw(2 * set.l), 2 * set.d, unlimited).value();
    const Coefficients g = indices(set, random.draw(2 * set.l), 2 * set.dg + 1, unlimited).value();
    const ZZX f = 1 + 3 * ternary(big_f, set.d);
    const Coefficients h = reduced(set, 3 * ternary(g, set.dg + 1) * inverse(set, f));
    return {.sk = pack_msb(big_f, 16), .pk = pack_msb(h, 11)};
}

Attempt encrypt(const Set& set, ByteView pk, ByteView message, ByteView b, Budget budget) {
    return encrypt_trits(set, pk, message, b, message_trits(set, message, b), budget);
}

Attempt encrypt_trits(const Set& set, ByteView pk, ByteView message, ByteView b,
                      const Coefficients& trits, Budget budget) {
    const auto big_r = blind(set, pk, message, b, budget.index_hashes);
    const auto masking = big_r ? mask(set, *big_r, budget.mask_hashes) : std::nullopt;
    if (!big_r || !masking) {
        return {Attempt::Outcome::too_few_hashes};
    }
    const Coefficients masked =
        to_coefficients(to_polynomial(trits) + to_polynomial(*masking), set.n, 3);
    return {
        passes_weight_check(set, masked) ? Attempt::Outcome::success : Attempt::Outcome::low_weight,
        pack_msb(reduced(set, to_polynomial(*big_r) + lifted(masked)), 11)};
}

std::optional<Bytes> decrypt(const Set& set, const Keys& keys, ByteView ct, Budget budget) {
    const Coefficients big_f = unpack_msb(keys.sk, 16);
    if (std::ranges::max(big_f) >= set.n ||
        std::set(big_f.begin(), big_f.end()).size() != big_f.size()) {
        return std::nullopt;
    }
    const ZZX e = unpack_polynomial(set, ct);
    Coefficients masked = reduced(set, e + 3 * ternary(big_f, set.d) * e);
    for (long& a : masked) {
        a = mod(centred(a, q), 3);
    }
    const Coefficients big_r = reduced(set, e - lifted(masked));
    const auto masking = mask(set, big_r, budget.mask_hashes);
    const bool unused_bits_are_zero = std::ranges::equal(pack_msb(reduced(set, e), 11), ct);
    if (!masking || !passes_weight_check(set, masked) || !unused_bits_are_zero) {
        return std::nullopt;
    }

    const auto formatted =
        trits_to_bytes(to_coefficients(to_polynomial(masked) - to_polynomial(*masking), set.n, 3));
    if (!formatted || (*formatted)[set.l] > set.max_message) {
        return std::nullopt;
    }
    Cutter parts{*formatted};
    const Bytes b = parts.take(set.l);
    const std::size_t length = parts.take(1)[0];
    Bytes message = parts.take(length);
    if (std::ranges::max(parts.rest()) != 0 ||
        blind(set, keys.pk, message, b, budget.index_hashes) != big_r) {
        return std::nullopt;
    }
    return message;
}

}  // namespace pqvp::golden::sves
