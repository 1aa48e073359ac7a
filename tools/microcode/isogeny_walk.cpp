#include "tools/microcode/isogeny_walk.h"

#include "base/error.h"

namespace pqvp::microcode {

IsogenyWalk::IsogenyWalk(RoutineBuilder& builder, Variables& variables,
                         const PointFunction& multiply, const PointFunction& isogeny,
                         const PointFunction& map)
    : builder_{builder},
      slots_{variables.queue().dimensions.front()},
      point_size_{variables.queue().size() / slots_} {
    const Place first = variables.queue().item(Value::of(0));
    const Place second = variables.queue().item(Value::of(1));
    const auto update = [&](const Place& to, const PointFunction& function, const Place& from) {
        variables.store(to, function.apply(variables.load(from)));
    };
    const auto define = [&](std::string name, const std::function<void()>& body) {
        return builder.define({std::move(name)}, Effort::loop, body);
    };

    push_ = define(multiply.name + " and push", [&] { update(second, multiply, first); });
    multiply_ = define(multiply.name, [&] { update(first, multiply, first); });
    isogeny_ = define(isogeny.name, [&] { isogeny.apply(variables.load(first)); });
    map_one_ = define(map.name, [&] { update(first, map, first); });
    map_two_ = define(map.name + " of two points", [&] {
        update(first, map, first);
        update(second, map, second);
    });
}

void IsogenyWalk::emit(unsigned isogenies, unsigned carried) {
    if (isogenies != 0) {
        const std::vector<Routine>& routines = builder_.routines();
        solve(optimal_strategy(isogenies, routines[multiply_].arithmetic_steps,
                               routines[map_two_].arithmetic_steps / 2),
              carried, isogenies);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than the queue.
void IsogenyWalk::solve(const Strategy& strategy, unsigned slot, unsigned isogenies) {
    if (slot >= slots_) {
        throw InputError{"the walk needs more than the {} points of the queue", slots_};
    }
    for (; isogenies > 1; isogenies = strategy.splits[isogenies]) {
        const unsigned multiplications = strategy.splits[isogenies];
        builder_.call(push_, 1, slot * point_size_);
        builder_.call(multiply_, multiplications - 1, (slot + 1) * point_size_);
        solve(strategy, slot + 1, isogenies - multiplications);
    }
    builder_.call(isogeny_, 1, slot * point_size_);
    builder_.call(map_two_, slot / 2, 0, 2 * point_size_);
    builder_.call(map_one_, slot % 2, (slot - 1) * point_size_);
}

}  // namespace pqvp::microcode
