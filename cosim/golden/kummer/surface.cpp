#include "cosim/golden/kummer/surface.h"

#include <algorithm>
#include <array>

namespace pqvp::golden::kummer {
namespace {

using NTL::ZZ_p;
using NTL::ZZ_pX;

NTL::vec_ZZ_p vector_of(const std::array<ZZ_p, 4>& items) {
    NTL::vec_ZZ_p vector{NTL::INIT_SIZE, 4};
    std::ranges::copy(items, vector.begin());
    return vector;
}

ZZ_pX polynomial_of(std::initializer_list<ZZ_p> highest_first) {
    ZZ_pX polynomial;
    for (const ZZ_p& coefficient : highest_first) {
        polynomial = (polynomial << 1) + coefficient;
    }
    return polynomial;
}

/// As p is 3 modulo 4, its square is a or -a.
ZZ_p root(const ZZ_p& a) {
    return power(a, (ZZ_p::modulus() + 1) / 4);
}

long sign_of(const ZZ_p& a) {
    return sqr(root(a)) == a ? 1 : -1;
}

}  // namespace

Surface::Surface() {
    const auto lambda = NTL::conv<ZZ_p>("28356863910078205288614550619314017618");
    const auto mu = NTL::conv<ZZ_p>("154040945529144206406682019582013187910");
    const auto nu = NTL::conv<ZZ_p>("113206060534360680770189432771018826227");
    const ZZ_pX x{NTL::INIT_MONO, 1};
    f_ = x * (x - 1) * (x - lambda) * (x - mu) * (x - nu);

    // Each coordinate splits the roots into pairs, and is scaled to that of the identity.
    const auto row = [](long identity, const ZZ_p& r, const ZZ_p& s) {
        return identity * vector_of({r * s, r, -s, ZZ_p{1}});
    };
    projection_.SetDims(4, 4);
    projection_[0] = row(11, mu, lambda + nu);
    projection_[1] = row(-22, lambda * nu, 1 + mu);
    projection_[2] = row(-19, nu, lambda + mu);
    projection_[3] = row(-3, lambda * mu, 1 + nu);
}

Surface::Point Surface::project(const Lift& lift) const {
    const auto& [u, v] = lift.divisor;
    const ZZ_p u0 = coeff(u, 0);
    const ZZ_p u1 = coeff(u, 1);
    if (deg(u) == 2) {
        const ZZ_p g0 = ConstTerm((f_ - lift.sign * sqr(v)) / u);
        return projection_ * vector_of({ZZ_p{1}, u1, u0, g0 - u0 * u1});
    }
    if (deg(u) == 1) {
        return projection_ * vector_of({ZZ_p{}, ZZ_p{1}, u0, u0 * (u0 - coeff(f_, 4))});
    }
    return projection_ * vector_of({ZZ_p{}, ZZ_p{}, ZZ_p{}, ZZ_p{1}});
}

std::optional<Lift> Surface::lift(const Point& point) const {
    NTL::vec_ZZ_p k = inv(projection_) * point;
    const auto* leading = std::find_if(k.begin(), k.end(), [](const ZZ_p& a) { return a != 0; });
    if (leading == k.end()) {
        return std::nullopt;
    }
    k *= inv(*leading);

    Lift lift{1};
    auto& [u, v] = lift.divisor;
    if (k[0] != 0) {
        // f = u g + sign v², where the last coordinate gives the constant term of g.
        u = polynomial_of({ZZ_p{1}, k[1], k[2]});
        ZZ_pX g = f_ / u;
        SetCoeff(g, 0, k[3] + k[1] * k[2]);
        const ZZ_pX square = f_ - u * g;
        const ZZ_p top = coeff(square, deg(square) == 2 ? 2 : 0);
        lift.sign = sign_of(top);
        v = deg(square) == 2
                ? polynomial_of({root(top), lift.sign * coeff(square, 1) / (2 * root(top))})
                : polynomial_of({root(top)});
    } else if (k[1] != 0) {
        u = polynomial_of({ZZ_p{1}, k[2]});
        lift.sign = sign_of(eval(f_, -k[2]));
        v = root(eval(f_, -k[2]));
    }

    const bool is_divisor = divide(sqr(v) - lift.sign * f_, u) != 0;
    return is_divisor && project(lift) == projection_ * k ? std::optional{lift} : std::nullopt;
}

}  // namespace pqvp::golden::kummer
