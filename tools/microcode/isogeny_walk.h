#pragma once

#include <functional>
#include <string>

#include "tools/microcode/routines.h"
#include "tools/microcode/strategy.h"
#include "tools/microcode/variables.h"

namespace pqvp::microcode {

/// A function of the formulas that takes one point.
struct PointFunction {
    std::string name;
    std::function<Value(const Value&)> apply;
};

/// The routines of one degree of isogeny, and the calls that walk a chain with them.
class IsogenyWalk {
public:
    static constexpr unsigned max_isogenies = 1024;

    /// `multiply` gives [degree] point, `isogeny` takes a kernel, and `map` gives a point's image.
    IsogenyWalk(RoutineBuilder& builder, Variables& variables, const PointFunction& multiply,
                const PointFunction& isogeny, const PointFunction& map);

    /// The kernel's generator is point `carried` of the queue. Those below it are mapped along.
    void emit(unsigned isogenies, unsigned carried);

private:
    void solve(const Strategy& strategy, unsigned slot, unsigned isogenies);

    RoutineBuilder& builder_;
    unsigned slots_;
    unsigned point_size_;
    unsigned push_;      ///< Puts the multiple of a point above it.
    unsigned multiply_;  ///< Multiplies a point in its place.
    unsigned isogeny_;
    unsigned map_one_;
    unsigned map_two_;  ///< Two points keep more multipliers busy.
};

}  // namespace pqvp::microcode
