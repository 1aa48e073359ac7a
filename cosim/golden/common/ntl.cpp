#include "cosim/golden/common/ntl.h"

namespace pqvp::golden {

NTL::ZZX to_polynomial(const Coefficients& coefficients) {
    NTL::ZZX polynomial;
    polynomial.SetLength(std::ssize(coefficients));
    for (long i = 0; i < std::ssize(coefficients); ++i) {
        polynomial[i] = coefficients[i];
    }
    polynomial.normalize();
    return polynomial;
}

Coefficients to_coefficients(const NTL::ZZX& polynomial, long count, long modulus) {
    Coefficients coefficients(count);
    for (long i = 0; i < count; ++i) {
        coefficients[i] = NTL::coeff(polynomial, i) % modulus;
    }
    return coefficients;
}

NTL::ZZX binomial(long degree, long constant) {
    return NTL::ZZX{NTL::INIT_MONO, degree} + constant;
}

NTL::ZZ from_little_endian(ByteView bytes) {
    return NTL::ZZFromBytes(bytes.data(), std::ssize(bytes));
}

Bytes to_little_endian(const NTL::ZZ& number, std::size_t length) {
    Bytes bytes(length);
    NTL::BytesFromZZ(bytes.data(), number, std::ssize(bytes));
    return bytes;
}

}  // namespace pqvp::golden
