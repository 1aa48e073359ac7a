// Elliptic curves in affine coordinates, over the field that NTL::ZZ_pE is set to.
#pragma once

#include <NTL/ZZ_pE.h>

#include <exception>
#include <optional>
#include <vector>

namespace pqvp::golden::sike {

using Element = NTL::ZZ_pE;

/// Thrown where the mathematics has no answer, as for a division by zero.
struct Degenerate : std::exception {};

Element divide(const Element& dividend, const Element& divisor);

/// While it lives, the field is F_p(w), with w² = `linear` w + `constant`.
class QuadraticField {
public:
    QuadraticField(const NTL::ZZ& prime, long linear, long constant);

    /// a + b w.
    static Element element(const NTL::ZZ& a, const NTL::ZZ& b);

private:
    NTL::ZZ_pPush base_;
    NTL::ZZ_pEPush extension_;
};

struct Coordinates {
    Element x;
    Element y;

    bool operator==(const Coordinates& other) const { return x == other.x && y == other.y; }
};

/// Nothing is the point at infinity.
using Point = std::optional<Coordinates>;

/// twist y² = x³ + a2 x² + a4 x + a6.
struct Curve {
    Element a2;
    Element a4;
    Element a6;
    Element twist{1};

    [[nodiscard]] Element cubic(const Element& x) const { return ((x + a2) * x + a4) * x + a6; }
    [[nodiscard]] Element j_invariant() const;

    /// By chord and tangent.
    [[nodiscard]] Point add(const Point& p, const Point& q) const;
    [[nodiscard]] Point multiply(const NTL::ZZ& scalar, const Point& point) const;

    /// The points that `generator` spans, without the one at infinity. Its order must be small.
    [[nodiscard]] std::vector<Coordinates> span(const Point& generator) const;
};

/// The isogeny with a given kernel, by Vélu's formulas, from a curve y² = x³ + a4 x + a6.
class VeluIsogeny {
public:
    VeluIsogeny(Curve domain, const Point& generator);

    [[nodiscard]] Curve codomain() const;
    [[nodiscard]] Point operator()(const Point& point) const;

private:
    Curve domain_;
    std::vector<Coordinates> kernel_;
};

}  // namespace pqvp::golden::sike
