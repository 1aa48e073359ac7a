#include "models/aes/cipher.h"

#include <bit>

namespace pqvp::models {
namespace {

/// Multiplies each byte by x in GF(2^8).
constexpr std::uint32_t times_x(std::uint32_t bytes) {
    return (bytes & 0x7f7f'7f7fU) << 1 ^ (bytes >> 7 & 0x0101'0101U) * 0x1b;
}

constexpr std::array<std::uint8_t, 256> sbox = [] {
    // x + 1 generates the field, so its powers i and 255 - i are inverses.
    std::array<std::uint8_t, 256> powers{1};
    for (std::size_t i = 1; i < powers.size(); ++i) {
        powers[i] = static_cast<std::uint8_t>(times_x(powers[i - 1]) ^ powers[i - 1]);
    }
    std::array<std::uint8_t, 256> table{};
    table.fill(0x63);
    for (std::size_t i = 0; i < 255; ++i) {
        for (int distance = 0; distance < 5; ++distance) {
            table[powers[i]] ^= std::rotl(powers[255 - i], distance);
        }
    }
    return table;
}();

std::uint32_t substituted(std::uint32_t word, unsigned row) {
    return std::uint32_t{sbox[word >> (8 * row) & 0xff]} << (8 * row);
}

std::uint32_t sub_word(std::uint32_t word) {
    return substituted(word, 0) | substituted(word, 1) | substituted(word, 2) |
           substituted(word, 3);
}

std::uint32_t mix_column(std::uint32_t column) {
    const std::uint32_t pairs = column ^ std::rotr(column, 8);
    return times_x(pairs) ^ std::rotr(column, 8) ^ std::rotr(pairs, 16);
}

std::uint32_t word_of(ByteView bytes, std::size_t index) {
    return static_cast<std::uint32_t>(load_little_endian(bytes.subspan(4 * index, 4)));
}

}  // namespace

AesCipher::AesCipher(ByteView key) {
    const std::size_t nk = key.size() / 4;
    for (std::size_t i = 0; i < nk; ++i) {
        schedule_.push_back(word_of(key, i));
    }
    std::uint32_t rcon = 1;
    for (std::size_t i = nk; i < 4 * (nk + 7); ++i) {
        std::uint32_t word = schedule_.back();
        if (i % nk == 0) {
            word = sub_word(std::rotr(word, 8)) ^ rcon;
            rcon = times_x(rcon);
        } else if (i % nk == 4) {
            word = sub_word(word);
        }
        schedule_.push_back(schedule_[i - nk] ^ word);
    }
}

Bytes AesCipher::encrypt(ByteView block) const {
    std::array<std::uint32_t, 4> state{};
    for (std::size_t c = 0; c < 4; ++c) {
        state[c] = word_of(block, c) ^ schedule_[c];
    }
    for (std::size_t round = 1; round <= rounds(); ++round) {
        const std::array before = state;
        for (std::size_t c = 0; c < 4; ++c) {
            std::uint32_t column = 0;
            for (unsigned row = 0; row < 4; ++row) {
                column |= substituted(before[(c + row) % 4], row);
            }
            state[c] = (round < rounds() ? mix_column(column) : column) ^ schedule_[4 * round + c];
        }
    }
    Bytes result(block_size);
    for (std::size_t c = 0; c < 4; ++c) {
        store_little_endian(std::span{result}.subspan(4 * c, 4), state[c]);
    }
    return result;
}

}  // namespace pqvp::models
