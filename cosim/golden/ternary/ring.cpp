#include "cosim/golden/ternary/ring.h"

#include <NTL/lzz_pX.h>

namespace pqvp::golden {
namespace {

using NTL::zz_pX;
using NTL::ZZX;

ZZX centred_lift(const zz_pX& residue) {
    Coefficients values;
    for (const NTL::zz_p& coefficient : residue.rep) {
        values.push_back(centred(NTL::rep(coefficient), NTL::zz_p::modulus()));
    }
    return to_polynomial(values);
}

}  // namespace

ZZX QuotientRing::operator()(const ZZX& a) const {
    const NTL::zz_pPush modulus{q_};
    return centred_lift(NTL::conv<zz_pX>(a) % NTL::conv<zz_pX>(f_));
}

std::optional<ZZX> QuotientRing::inverse(const ZZX& a) const {
    const NTL::zz_pPush modulus{q_};
    const auto f = NTL::conv<zz_pX>(f_);
    zz_pX result;
    if (NTL::InvModStatus(result, NTL::conv<zz_pX>(a) % f, f) != 0) {
        return std::nullopt;
    }
    return centred_lift(result);
}

Coefficients signed_coefficients(const ZZX& polynomial, long count) {
    Coefficients values;
    for (long i = 0; i < count; ++i) {
        values.push_back(NTL::conv<long>(NTL::coeff(polynomial, i)));
    }
    return values;
}

ZZX all_ones(long count) {
    return to_polynomial(Coefficients(static_cast<std::size_t>(count), 1));
}

}  // namespace pqvp::golden
