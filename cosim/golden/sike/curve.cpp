#include "cosim/golden/sike/curve.h"

#include <utility>

namespace pqvp::golden::sike {
namespace {

NTL::ZZ_pX minimal_polynomial(long linear, long constant) {
    NTL::ZZ_pX polynomial{NTL::INIT_MONO, 2};
    SetCoeff(polynomial, 1, -linear);
    SetCoeff(polynomial, 0, -constant);
    return polynomial;
}

}  // namespace

Element divide(const Element& dividend, const Element& divisor) {
    if (divisor == 0) {
        throw Degenerate{};
    }
    return dividend / divisor;
}

QuadraticField::QuadraticField(const NTL::ZZ& prime, long linear, long constant)
    : base_{prime}, extension_{minimal_polynomial(linear, constant)} {}

Element QuadraticField::element(const NTL::ZZ& a, const NTL::ZZ& b) {
    return NTL::conv<Element>(NTL::ZZ_pX{NTL::INIT_MONO, 1, NTL::conv<NTL::ZZ_p>(b)} +
                              NTL::conv<NTL::ZZ_p>(a));
}

Element Curve::j_invariant() const {
    const Element discriminant =
        sqr(a2 * a4) - 4 * power(a4, 3) - 4 * power(a2, 3) * a6 + 18 * a2 * a4 * a6 - 27 * sqr(a6);
    return divide(256 * power(sqr(a2) - 3 * a4, 3), discriminant);
}

Point Curve::add(const Point& p, const Point& q) const {
    if (!p || !q) {
        return p ? p : q;
    }
    if (p->x == q->x && p->y == -q->y) {
        return std::nullopt;
    }
    const Element slope = p->x == q->x ? divide((3 * p->x + 2 * a2) * p->x + a4, 2 * twist * p->y)
                                       : divide(q->y - p->y, q->x - p->x);
    const Element x = twist * sqr(slope) - a2 - p->x - q->x;
    return Coordinates{x, slope * (p->x - x) - p->y};
}

Point Curve::multiply(const NTL::ZZ& scalar, const Point& point) const {
    Point sum;
    for (long i = NumBits(scalar) - 1; i >= 0; --i) {
        sum = add(sum, sum);
        if (bit(scalar, i) != 0) {
            sum = add(sum, point);
        }
    }
    return sum;
}

std::vector<Coordinates> Curve::span(const Point& generator) const {
    constexpr std::size_t max_order = 100;
    std::vector<Coordinates> points;
    for (Point multiple = generator; multiple; multiple = add(multiple, generator)) {
        points.push_back(*multiple);
        if (points.size() == max_order) {
            throw Degenerate{};
        }
    }
    return points;
}

VeluIsogeny::VeluIsogeny(Curve domain, const Point& generator)
    : domain_{std::move(domain)}, kernel_{domain_.span(generator)} {}

Curve VeluIsogeny::codomain() const {
    Curve image = domain_;
    for (const auto& [x, y] : kernel_) {
        image.a4 -= 5 * (3 * sqr(x) + domain_.a4);
        image.a6 -= 7 * (5 * power(x, 3) + 3 * domain_.a4 * x + 2 * domain_.a6);
    }
    return image;
}

Point VeluIsogeny::operator()(const Point& point) const {
    Point image = point;
    for (const Coordinates& k : kernel_) {
        const Point translate = domain_.add(point, k);
        if (!image || !translate) {
            return std::nullopt;
        }
        image->x += translate->x - k.x;
        image->y += translate->y - k.y;
    }
    return image;
}

}  // namespace pqvp::golden::sike
