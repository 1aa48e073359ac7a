#include "cosim/golden/ntruprime/encoding.h"

namespace pqvp::golden {
namespace {

constexpr long limit = 16384;

/// Takes bytes off a modulus while it is at least `bound`, and says how many.
std::size_t shrink(long& modulus, long bound) {
    std::size_t bytes = 0;
    for (; modulus >= bound; ++bytes) {
        modulus = (modulus + 255) / 256;
    }
    return bytes;
}

void emit(Bytes& output, long& value, std::size_t bytes) {
    for (; bytes > 0; --bytes, value /= 256) {
        output.push_back(static_cast<std::uint8_t>(value % 256));
    }
}

Coefficients decode(Cutter& input, const Coefficients& moduli) {
    if (moduli.size() == 1) {
        return {static_cast<long>(load_little_endian(input.rest())) % moduli[0]};
    }

    Coefficients merged_moduli;
    std::vector<Bytes> emitted;
    for (std::size_t i = 0; i + 1 < moduli.size(); i += 2) {
        long modulus = moduli[i] * moduli[i + 1];
        emitted.push_back(input.take(shrink(modulus, limit)));
        merged_moduli.push_back(modulus);
    }
    const bool odd = moduli.size() % 2 == 1;
    if (odd) {
        merged_moduli.push_back(moduli.back());
    }

    const Coefficients merged = decode(input, merged_moduli);
    Coefficients values;
    for (std::size_t i = 0; i < emitted.size(); ++i) {
        const long pair = static_cast<long>(load_little_endian(emitted[i])) +
                          (merged[i] << 8 * emitted[i].size());
        values.push_back(pair % moduli[2 * i]);
        values.push_back(pair / moduli[2 * i] % moduli[2 * i + 1]);
    }
    if (odd) {
        values.push_back(merged.back());
    }
    return values;
}

}  // namespace

Bytes radix_encode(const Coefficients& values, long modulus) {
    struct Digit {
        long value;
        long modulus;
    };
    std::vector<Digit> digits;
    for (const long value : values) {
        digits.push_back({value, modulus});
    }

    Bytes output;
    while (digits.size() > 1) {
        std::vector<Digit> merged;
        for (std::size_t i = 0; i + 1 < digits.size(); i += 2) {
            const auto [low, high] = std::pair{digits[i], digits[i + 1]};
            Digit pair{low.value + low.modulus * high.value, low.modulus * high.modulus};
            emit(output, pair.value, shrink(pair.modulus, limit));
            merged.push_back(pair);
        }
        if (digits.size() % 2 == 1) {
            merged.push_back(digits.back());
        }
        digits = std::move(merged);
    }
    emit(output, digits[0].value, shrink(digits[0].modulus, 2));
    return output;
}

Coefficients radix_decode(ByteView bytes, std::size_t count, long modulus) {
    Cutter input{bytes};
    return decode(input, Coefficients(count, modulus));
}

}  // namespace pqvp::golden
