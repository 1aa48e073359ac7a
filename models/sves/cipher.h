#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "base/arithmetic.h"
#include "base/bytes.h"
#include "models/regs/sves_regs.h"

namespace pqvp::models {

struct SvesSet {
    std::size_t n;
    std::size_t d;
    std::size_t random_size;
    std::size_t max_message;
    std::array<std::uint8_t, 3> oid;

    [[nodiscard]] std::size_t packed_size() const { return ceil_div(11 * n, 8); }
    [[nodiscard]] std::size_t longest_sdata() const {
        return oid.size() + max_message + 2 * random_size;
    }
};

/// In the order of regs::sves::ParameterSet.
inline constexpr std::array sves_sets{SvesSet{1087, 63, 24, 178, {0, 5, 5}},
                                      SvesSet{1499, 79, 32, 247, {0, 6, 5}}};

struct SvesHashes {
    unsigned for_indices;
    unsigned for_mask;
};

/// The values of SVES under one public key, from a fixed number of hashes.
class SvesCipher {
public:
    struct Result {
        regs::sves::Error error{};
        Bytes output;
    };

    SvesCipher(const SvesSet& set, SvesHashes hashes, ByteView public_key);

    [[nodiscard]] const SvesSet& set() const { return set_; }
    [[nodiscard]] Result encrypt(ByteView b, ByteView message) const;

    /// The output is a length byte, the message, and zeros up to the longest message.
    [[nodiscard]] Result decrypt(ByteView private_key, ByteView ciphertext) const;

private:
    /// Coefficients are mod 2^16, and only their low 11 bits count.
    using Polynomial = std::vector<std::uint16_t>;

    [[nodiscard]] std::optional<Polynomial> sparse_product(const Polynomial& candidates,
                                                           std::size_t limit,
                                                           const Polynomial& operand) const;
    [[nodiscard]] std::optional<Polynomial> blind(ByteView b, ByteView message) const;
    [[nodiscard]] std::optional<Bytes> mask(const Polynomial& big_r) const;
    [[nodiscard]] bool is_balanced(const Bytes& trits) const;
    [[nodiscard]] Result unformat(const Bytes& trits, const Polynomial& big_r) const;

    SvesSet set_;
    SvesHashes hashes_;
    Polynomial h_;
    Bytes key_start_;
};

}  // namespace pqvp::models
