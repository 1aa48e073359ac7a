#include "models/cpu/bit_operations.h"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

namespace pqvp::models {
namespace {

using Word = std::uint32_t;

std::uint64_t carryless_product(Word a, Word b) {
    std::uint64_t product = 0;
    for (; b != 0; b &= b - 1) {
        product ^= std::uint64_t{a} << std::countr_zero(b);
    }
    return product;
}

/// Exchanges the bits of `mask` with those `distance` above them.
Word swap_bits(Word word, Word mask, unsigned distance) {
    const Word difference = (word ^ word >> distance) & mask;
    return word ^ difference ^ difference << distance;
}

Word reverse_within_bytes(Word word) {
    return swap_bits(swap_bits(swap_bits(word, 0x5555'5555, 1), 0x3333'3333, 2), 0x0f0f'0f0f, 4);
}

Word interleave_halves(Word word) {
    word = swap_bits(swap_bits(word, 0x0000'ff00, 8), 0x00f0'00f0, 4);
    return swap_bits(swap_bits(word, 0x0c0c'0c0c, 2), 0x2222'2222, 1);
}

Word separate_halves(Word word) {
    word = swap_bits(swap_bits(word, 0x2222'2222, 1), 0x0c0c'0c0c, 2);
    return swap_bits(swap_bits(word, 0x00f0'00f0, 4), 0x0000'ff00, 8);
}

Word fill_nonzero_bytes(Word word) {
    constexpr Word low_seven = 0x7f7f'7f7f;
    return (((((word & low_seven) + low_seven) | word) & ~low_seven) >> 7) * 0xff;
}

Word look_up(Word table, Word indices, unsigned width) {
    const Word mask = (1U << width) - 1;
    Word result = 0;
    for (unsigned place = 0; place < 32; place += width) {
        const Word from = (indices >> place & mask) * width;
        result |= from < 32 ? (table >> from & mask) << place : 0;
    }
    return result;
}

/// In the field of AES.
constexpr Word field_product(Word a, Word b) {
    Word product = 0;
    for (; b != 0; b >>= 1, a = a << 1 ^ (a >> 7) * 0x11b) {
        product ^= b % 2 * a;
    }
    return product;
}

/// For each byte, its substitute and the column that mixing makes of that.
struct AesTable {
    std::array<Word, 256> substitute{};
    std::array<Word, 256> column{};

    constexpr void add(Word byte, Word result, const std::array<Word, 4>& factors) {
        substitute[byte] = result;
        for (unsigned row = 0; row < 4; ++row) {
            column[byte] |= field_product(result, factors[row]) << 8 * row;
        }
    }
};

/// For encryption, and for decryption.
constexpr std::array<AesTable, 2> aes_tables = [] {
    std::array<AesTable, 2> tables;
    const auto add = [&tables](Word byte, Word inverse) {
        const Word spread = inverse ^ inverse << 1 ^ inverse << 2 ^ inverse << 3 ^ inverse << 4;
        const Word substitute = (spread ^ spread >> 8 ^ 0x63) & 0xff;
        tables[0].add(byte, substitute, {2, 1, 1, 3});
        tables[1].add(substitute, byte, {14, 9, 13, 11});
    };
    add(0, 0);
    // 3 generates the field, and 0xf6 is its inverse.
    for (Word i = 0, power = 1, inverse = 1; i < 255; ++i) {
        add(power, inverse);
        power = field_product(power, 3);
        inverse = field_product(inverse, 0xf6);
    }
    return tables;
}();

Word aes_step(const std::array<Word, 256>& table, Word state, Word source, Word byte) {
    return state ^ std::rotl(table[source >> 8 * byte & 0xff], static_cast<int>(8 * byte));
}

Word crypto_operation(Op op, Word a, Word b, Word imm) {
    using std::rotr;
    switch (op) {
        case Op::aes32esi: return aes_step(aes_tables[0].substitute, a, b, imm);
        case Op::aes32esmi: return aes_step(aes_tables[0].column, a, b, imm);
        case Op::aes32dsi: return aes_step(aes_tables[1].substitute, a, b, imm);
        case Op::aes32dsmi: return aes_step(aes_tables[1].column, a, b, imm);

        case Op::sha256sig0: return rotr(a, 7) ^ rotr(a, 18) ^ a >> 3;
        case Op::sha256sig1: return rotr(a, 17) ^ rotr(a, 19) ^ a >> 10;
        case Op::sha256sum0: return rotr(a, 2) ^ rotr(a, 13) ^ rotr(a, 22);
        case Op::sha256sum1: return rotr(a, 6) ^ rotr(a, 11) ^ rotr(a, 25);

        case Op::sha512sig0h: return a >> 1 ^ a >> 7 ^ a >> 8 ^ b << 31 ^ b << 24;
        case Op::sha512sig0l: return a >> 1 ^ a >> 7 ^ a >> 8 ^ b << 31 ^ b << 25 ^ b << 24;
        case Op::sha512sig1h: return a << 3 ^ a >> 6 ^ a >> 19 ^ b >> 29 ^ b << 13;
        case Op::sha512sig1l: return a << 3 ^ a >> 6 ^ a >> 19 ^ b >> 29 ^ b << 26 ^ b << 13;
        case Op::sha512sum0r: return a << 25 ^ a << 30 ^ a >> 28 ^ b >> 7 ^ b >> 2 ^ b << 4;
        case Op::sha512sum1r: return a << 23 ^ a >> 14 ^ a >> 18 ^ b >> 9 ^ b << 18 ^ b << 14;
        default: throw std::logic_error{"not a bit operation"};
    }
}

}  // namespace

Word bit_operation(Op op, Word a, Word b, Word imm) {
    const auto signed_a = static_cast<std::int32_t>(a);
    const auto signed_b = static_cast<std::int32_t>(b);
    const auto place = static_cast<int>((is_immediate_alu(op) ? imm : b) % 32);
    switch (op) {
        case Op::sh1add: return (a << 1) + b;
        case Op::sh2add: return (a << 2) + b;
        case Op::sh3add: return (a << 3) + b;
        case Op::andn: return a & ~b;
        case Op::orn: return a | ~b;
        case Op::xnor: return ~(a ^ b);
        case Op::min: return static_cast<Word>(std::min(signed_a, signed_b));
        case Op::max: return static_cast<Word>(std::max(signed_a, signed_b));
        case Op::minu: return std::min(a, b);
        case Op::maxu: return std::max(a, b);

        case Op::rol: return std::rotl(a, place);
        case Op::ror:
        case Op::rori: return std::rotr(a, place);
        case Op::bclr:
        case Op::bclri: return a & ~(1U << place);
        case Op::bext:
        case Op::bexti: return a >> place & 1;
        case Op::binv:
        case Op::binvi: return a ^ 1U << place;
        case Op::bset:
        case Op::bseti: return a | 1U << place;

        case Op::clmul: return static_cast<Word>(carryless_product(a, b));
        case Op::clmulh: return static_cast<Word>(carryless_product(a, b) >> 32);
        case Op::clmulr: return static_cast<Word>(carryless_product(a, b) >> 31);
        case Op::pack: return (a & 0xffff) | b << 16;
        case Op::packh: return (a & 0xff) | (b & 0xff) << 8;
        case Op::xperm4: return look_up(a, b, 4);
        case Op::xperm8: return look_up(a, b, 8);

        case Op::clz: return std::countl_zero(a);
        case Op::ctz: return std::countr_zero(a);
        case Op::cpop: return std::popcount(a);
        case Op::sext_b: return static_cast<Word>(static_cast<std::int8_t>(a));
        case Op::sext_h: return static_cast<Word>(static_cast<std::int16_t>(a));
        case Op::zext_h: return a & 0xffff;
        case Op::orc_b: return fill_nonzero_bytes(a);
        case Op::rev8: return std::rotl(swap_bits(a, 0x00ff'00ff, 8), 16);
        case Op::brev8: return reverse_within_bytes(a);
        case Op::zip: return interleave_halves(a);
        case Op::unzip: return separate_halves(a);
        default: return crypto_operation(op, a, b, imm);
    }
}

}  // namespace pqvp::models
