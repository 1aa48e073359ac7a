// What NTRU and NTRU Prime share, with each other and with the checkers of their blocks.
#pragma once

#include "cosim/golden/common/packing.h"

namespace pqvp::golden {

/// Five digits to a byte, the first being worth least.
Bytes pack_trits(const Coefficients& digits);
Coefficients unpack_trits(ByteView bytes);

/// NTRU's Fixed_Type, from 30-bit numbers. The digit 2 stands for -1.
Coefficients fixed_type_digits(Coefficients numbers, std::size_t weight);

/// NTRU Prime's Short, from 32-bit words. Each digit is its coefficient plus 1.
Coefficients short_digits(Coefficients words, std::size_t weight);

}  // namespace pqvp::golden
