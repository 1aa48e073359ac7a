// FrodoKEM's matrices. Every modulus is a power of two, so all arithmetic here is modulo 2^16.
#pragma once

#include <NTL/mat_lzz_p.h>

#include "cosim/golden/common/packing.h"

namespace pqvp::golden::frodo {

using Matrix = NTL::mat_zz_p;

/// Matrices may be used while one of these lives.
class Modulus {
    NTL::zz_pPush push_{1L << 16};
};

/// Fills rows of this length, one after another.
Matrix to_matrix(const Coefficients& entries, long columns);
Coefficients entries_of(const Matrix& matrix);

/// One value of the error distribution of dimension 640, 976 or 1344 for each 16-bit word.
Coefficients noise(long dimension, ByteView words);

}  // namespace pqvp::golden::frodo
