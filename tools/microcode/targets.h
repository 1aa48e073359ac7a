#pragma once

#include <string_view>
#include <vector>

#include "base/parameters.h"
#include "models/microcode/machine.h"
#include "tools/microcode/syntax.h"

namespace pqvp::microcode {

/// A block that runs microcode.
struct Target {
    std::string_view name;
    std::vector<Parameter> (*parameters)();
    Machine (*machine)(const Parameters&);

    [[nodiscard]] Parameters defaults() const { return {std::string{name}, parameters()}; }
};

/// Throws InputError if the formulas name no such block.
const Target& target_of(const Formulas& formulas);

}  // namespace pqvp::microcode
