#include "cosim/golden/ternary/ternary.h"

#include <algorithm>
#include <array>

namespace pqvp::golden {
namespace {

constexpr std::array<long, 5> powers_of_three{1, 3, 9, 27, 81};

Coefficients sorted_low_digits(Coefficients words) {
    std::ranges::sort(words);
    for (long& word : words) {
        word = mod(word, 4);
    }
    return words;
}

}  // namespace

Bytes pack_trits(const Coefficients& digits) {
    Coefficients bytes((digits.size() + 4) / 5);
    for (std::size_t i = 0; i < digits.size(); ++i) {
        bytes[i / 5] += digits[i] * powers_of_three[i % 5];
    }
    return pack(bytes, 8);
}

Coefficients unpack_trits(ByteView bytes) {
    Coefficients digits;
    for (const std::uint8_t byte : bytes) {
        for (const long power : powers_of_three) {
            digits.push_back(byte / power % 3);
        }
    }
    return digits;
}

Coefficients fixed_type_digits(Coefficients numbers, std::size_t weight) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const long tag = i < weight / 2 ? 1 : 2;
        numbers[i] = centred(4 * numbers[i] + (i < weight ? tag : 0), 1L << 32);
    }
    return sorted_low_digits(std::move(numbers));
}

Coefficients short_digits(Coefficients words, std::size_t weight) {
    for (std::size_t i = 0; i < words.size(); ++i) {
        words[i] -= i < weight ? words[i] % 2 : words[i] % 4 - 1;
    }
    return sorted_low_digits(std::move(words));
}

}  // namespace pqvp::golden
