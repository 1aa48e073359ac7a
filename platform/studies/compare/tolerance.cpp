#include "platform/studies/compare/tolerance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "platform/soc/board.h"

namespace pqvp::platform {

std::optional<std::string> Tolerance::excess_of(const TimingRow& row) const {
    if (std::abs(row.percent()) <= percent) {
        return std::nullopt;
    }
    return fmt::format("differ by {:.3g}%, more than {} of {}%", std::abs(row.percent()),
                       instance.empty() ? "the --tolerance" : instance + "'s tolerance", percent);
}

Tolerance Tolerances::of_instance(const std::string& name) const {
    if (given_) {
        return {*given_, "", true};
    }
    const Instance& instance = board_.instance(name);
    const double percent = instance.tolerance.value_or(default_tolerance);
    if (timing_ == models::TimingMode::loose && percent < loose_tolerance) {
        return {loose_tolerance, "", true};
    }
    return instance.tolerance || instance.is_pair() ? Tolerance{percent, name, true} : Tolerance{};
}

Tolerance Tolerances::of_span(const std::set<std::string>& used) const {
    std::vector<std::string> names;
    std::ranges::copy_if(swapped_, std::back_inserter(names), [&](const std::string& name) {
        // The CPU, the bus and the like have a part in every span.
        const Instance& instance = board_.instance(name);
        return used.contains(name) || (instance.type->accelerator == nullptr && !instance.user_rtl);
    });
    if (names.empty()) {
        names.assign(swapped_.begin(), swapped_.end());  // It may wait for work that began earlier.
    }
    std::optional<Tolerance> largest;
    bool is_for_parts = false;
    for (const std::string& name : names) {
        const Tolerance tolerance = of_instance(name);
        is_for_parts = is_for_parts || tolerance.is_for_parts;
        largest = largest && largest->percent >= tolerance.percent ? largest : tolerance;
    }
    Tolerance chosen = largest.value_or(Tolerance{given_.value_or(default_tolerance)});
    chosen.is_for_parts = is_for_parts;
    return chosen;
}

}  // namespace pqvp::platform
