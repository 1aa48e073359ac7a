#include "cosim/golden/sike/sidh.h"

#include <span>
#include <utility>

namespace pqvp::golden::sike {
namespace {

Curve curve_of(const Basis& basis) {
    const auto& [p, q, r] = basis;
    return {.a2 = divide(sqr(1 - p * q - p * r - q * r), 4 * p * q * r) - p - q - r,
            .a4 = Element{1}};
}

/// A point with this x. Every x has one on some twist, and x alone never depends on the twist.
std::pair<Curve, Point> lift(Curve curve, const Element& x) {
    const Element value = curve.cubic(x);
    curve.twist = value == 0 ? Element{1} : value;
    return {curve, Coordinates{x, Element{value == 0 ? 0 : 1}}};
}

Element x_of(const Point& point) {
    if (!point) {
        throw Degenerate{};
    }
    return point->x;
}

Element x_of_multiple(const Curve& curve, const NTL::ZZ& scalar, const Element& x) {
    const auto [twisted, point] = lift(curve, x);
    return x_of(twisted.multiply(scalar, point));
}

Element kernel_generator(const Curve& curve, const Basis& basis, const NTL::ZZ& scalar) {
    const auto& [xp, xq, xr] = basis;
    const auto [twisted, p] = lift(curve, xp);
    // With y(P) = 1, the chord through P and -Q that gives x(P - Q) also gives y(Q).
    const Element yq =
        divide((xr + curve.a2 + xp + xq) * sqr(xp - xq) - curve.cubic(xp) - curve.cubic(xq),
               2 * curve.cubic(xp));
    return x_of(twisted.add(p, twisted.multiply(scalar, Coordinates{xq, yq})));
}

/// One isogeny between Montgomery curves (Renes, 2018): x goes to x ∏ (x k - 1) / (x - k), over
/// the x of the kernel's points.
void step(WalkEnd& state, const Element& generator, long degree) {
    const auto [twisted, point] = lift(state.curve, generator);
    const std::vector<Coordinates> kernel = twisted.span(point);
    if (std::ssize(kernel) != degree - 1) {
        throw Degenerate{};
    }

    // The specification's 4-isogeny goes on to the mirror image of the curve.
    const Element sign{degree == 4 ? -1 : 1};
    Element product = sign;
    Element sum;
    for (const auto& [k, y] : kernel) {
        product *= k;
        sum += k - divide(Element{1}, k);
    }
    state.curve.a2 = product * (state.curve.a2 - 3 * sum);

    for (Element& x : state.images) {
        Element numerator = sign * x;
        Element denominator{1};
        for (const auto& [k, y] : kernel) {
            numerator *= x * k - 1;
            denominator *= x - k;
        }
        x = divide(numerator, denominator);
    }
}

/// Takes the last of the images as a generator, and divides by it in steps of these degrees.
/// Each half of the chain has a generator of its own, which keeps the multiples small.
void descend(WalkEnd& state, std::span<const long> degrees) {  // NOLINT(misc-no-recursion)
    if (degrees.size() == 1) {
        const Element generator = state.images.back();
        state.images.pop_back();
        step(state, generator, degrees.front());
        return;
    }
    const std::span later = degrees.subspan(degrees.size() / 2);
    NTL::ZZ later_degree{1};
    for (const long degree : later) {
        later_degree *= degree;
    }
    state.images.push_back(x_of_multiple(state.curve, later_degree, state.images.back()));
    descend(state, degrees.first(degrees.size() / 2));
    descend(state, later);
}

}  // namespace

WalkEnd walk(const Basis& basis, const Torsion& torsion, const NTL::ZZ& scalar,
             std::vector<Element> carried) {
    std::vector<long> degrees(torsion.exponent, torsion.prime);
    if (torsion.prime == 2) {
        degrees.assign(torsion.exponent % 2, 2);
        degrees.insert(degrees.end(), torsion.exponent / 2, 4);
    }
    WalkEnd state{curve_of(basis), std::move(carried)};
    state.images.push_back(kernel_generator(state.curve, basis, scalar));
    descend(state, degrees);
    return state;
}

bool is_sound(const Basis& basis, long e2) try {
    const Curve curve = curve_of(basis);
    if (sqr(curve.a2) == 4) {
        return false;
    }
    const Element p = x_of_multiple(curve, NTL::power2_ZZ(e2 - 1), basis[0]);
    const Element q = x_of_multiple(curve, NTL::power2_ZZ(e2 - 1), basis[1]);
    return q == 0 && p != 0 && curve.cubic(p) == 0;
} catch (const Degenerate&) {
    return false;
}

}  // namespace pqvp::golden::sike
