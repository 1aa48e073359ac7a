#pragma once

#include <string>

#include "tools/microcode/program.h"

namespace pqvp::microcode {

/// What one call of a routine costs, with all that it calls.
struct Usage {
    unsigned steps = 0;
    unsigned products = 0;
    unsigned sums = 0;  ///< And differences.
    unsigned selects = 0;
};

Usage usage_of(const Program& program, const Label& routine);

/// Every register and every word.
std::string listing(const Program& program);

/// For each routine: its steps, its operations, and the share of time that each unit is busy.
std::string utilization(const Program& program);

}  // namespace pqvp::microcode
