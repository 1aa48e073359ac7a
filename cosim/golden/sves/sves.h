// NTRUEncrypt SVES (IEEE 1363.1) with SHA-256, in Z_q[x]/(x^N - 1) for q = 2048.
#pragma once

#include <array>
#include <optional>

#include "cosim/golden/common/packing.h"
#include "cosim/golden/common/random.h"

namespace pqvp::golden::sves {

struct Set {
    const char* name;
    long n;
    std::size_t d;  ///< df, dr and dm0.
    std::size_t dg;
    std::size_t l;  ///< The bytes of b.
    std::size_t max_message;
    std::array<std::uint8_t, 3> oid;

    [[nodiscard]] constexpr std::size_t packed_size() const { return (11 * n + 7) / 8; }
    [[nodiscard]] constexpr std::size_t private_size() const { return 4 * d; }
};

inline constexpr std::array sets{Set{"ees1087ep1", 1087, 63, 362, 24, 178, {0, 5, 5}},
                                 Set{"ees1499ep1", 1499, 79, 499, 32, 247, {0, 6, 5}}};

/// How many hashes an implementation with a fixed running time has. The standard has no limit.
struct Budget {
    unsigned index_hashes = ~0U;
    unsigned mask_hashes = ~0U;
};

struct Keys {
    Bytes sk;  ///< The positions of +1 in F and then of -1, as 16-bit big-endian numbers.
    Bytes pk;
};

struct Attempt {
    enum class Outcome { success, low_weight, too_few_hashes };

    Outcome outcome;
    Bytes ct;  ///< With a low weight, one that a receiver must reject.
};

Keys keygen(const Set& set, Random& random);

/// One attempt, with the random bytes `b`. The message must not be too long.
Attempt encrypt(const Set& set, ByteView pk, ByteView message, ByteView b, Budget budget = {});

std::optional<Bytes> decrypt(const Set& set, const Keys& keys, ByteView ct, Budget budget = {});

/// IGF-2: `count` distinct indices, or nothing if the hashes run out.
std::optional<Coefficients> indices(const Set& set, ByteView seed, std::size_t count,
                                    unsigned hashes);

/// MGF-TP-1 on R mod 4: N trits, or nothing if the hashes run out.
std::optional<Coefficients> mask(const Set& set, const Coefficients& big_r, unsigned hashes);

/// Encrypts M = b || length || m || padding as it is, even if it breaks the format, with the R
/// that `b` and `message` give.
Attempt encrypt_trits(const Set& set, ByteView pk, ByteView message, ByteView b,
                      const Coefficients& trits, Budget budget = {});

/// B2T of b || length || m.
Coefficients message_trits(const Set& set, ByteView message, ByteView b);

}  // namespace pqvp::golden::sves
