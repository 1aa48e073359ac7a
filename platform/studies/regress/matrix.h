#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "platform/studies/regress/case.h"

namespace pqvp::platform {

inline constexpr std::size_t most_cases = 100'000;

/// One place along an axis of a matrix.
struct Choice {
    std::string label;  ///< Goes into the case's name, unless it is empty.
    std::vector<std::string> arguments;
};

using Axis = std::vector<Choice>;

/// The number of combinations. Throws InputError if that and `others` are more than most_cases.
std::size_t count_combinations(const std::vector<Axis>& axes, std::size_t others = 0);

/// `base` with one choice from each axis, in every combination. The last axis changes fastest.
std::vector<Case> combine(const Case& base, const std::vector<Axis>& axes);

}  // namespace pqvp::platform
