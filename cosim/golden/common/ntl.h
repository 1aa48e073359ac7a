#pragma once

#include <NTL/ZZ.h>
#include <NTL/ZZX.h>

#include "cosim/golden/common/packing.h"

namespace pqvp::golden {

NTL::ZZX to_polynomial(const Coefficients& coefficients);

/// The first `count` coefficients, each in 0 .. modulus - 1.
Coefficients to_coefficients(const NTL::ZZX& polynomial, long count, long modulus);

/// x^degree + constant.
NTL::ZZX binomial(long degree, long constant);

NTL::ZZ from_little_endian(ByteView bytes);
Bytes to_little_endian(const NTL::ZZ& number, std::size_t length);

}  // namespace pqvp::golden
