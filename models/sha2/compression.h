#pragma once

#include <array>
#include <cstdint>

#include "base/bytes.h"

namespace pqvp::models {

/// A running hash of FIPS 180-4: SHA-256 for 32-bit words, SHA-512 for 64-bit words.
template <typename Word>
class Sha2State {
public:
    static constexpr unsigned rounds = sizeof(Word) == 4 ? 64 : 80;
    static constexpr unsigned block_size = 16 * sizeof(Word);
    static constexpr unsigned digest_size = 8 * sizeof(Word);

    /// The blocks of a message with its padding, which is one byte, zeros, and two words.
    static constexpr std::size_t padded_blocks(std::size_t size) {
        return (size + 2 * sizeof(Word)) / block_size + 1;
    }

    Sha2State();

    /// Takes whole blocks.
    void absorb(ByteView blocks);

    /// Takes the rest of the message, and gives its digest.
    Bytes finish(ByteView rest);

private:
    void compress(ByteView block);

    std::array<Word, 8> hash_{};
    std::uint64_t absorbed_ = 0;
};

}  // namespace pqvp::models
