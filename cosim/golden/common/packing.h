#pragma once

#include <cstddef>
#include <vector>

#include "base/bytes.h"

namespace pqvp::golden {

/// Of a polynomial, the constant term first; of a matrix, row by row.
using Coefficients = std::vector<long>;

/// In 0 .. modulus - 1.
constexpr long mod(long value, long modulus) {
    return (value % modulus + modulus) % modulus;
}

/// In -modulus/2 .. (modulus - 1)/2.
constexpr long centred(long value, long modulus) {
    return mod(value + modulus / 2, modulus) - modulus / 2;
}

/// Which bit of a value comes first, and which bit of a byte is filled first.
enum class BitOrder { lsb_first, msb_first };

/// The low `width` bits (up to 32) of each value. Zero bits fill the last byte.
Bytes pack(const Coefficients& values, unsigned width, BitOrder order = BitOrder::lsb_first);

/// Every whole value that the bytes hold.
Coefficients unpack(ByteView bytes, unsigned width, BitOrder order = BitOrder::lsb_first);

Bytes slice(ByteView bytes, std::size_t offset, std::size_t length);

/// Takes a byte string apart from the front. The string must outlive this.
class Cutter {
public:
    explicit Cutter(ByteView bytes) : rest_{bytes} {}

    Bytes take(std::size_t length);
    Bytes rest() { return take(rest_.size()); }

private:
    ByteView rest_;
};

}  // namespace pqvp::golden
