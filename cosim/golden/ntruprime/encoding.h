// NTRU Prime's Encode and Decode, for a list of values that share one modulus.
#pragma once

#include "cosim/golden/common/packing.h"

namespace pqvp::golden {

Bytes radix_encode(const Coefficients& values, long modulus);
Coefficients radix_decode(ByteView bytes, std::size_t count, long modulus);

}  // namespace pqvp::golden
