#pragma once

#include <string>
#include <string_view>

#include "cosim/rtl/plugin/design.h"
#include "cosim/rtl/plugin/outline.h"

// What the errors of Verilator and the compiler mean for a user's project.
namespace pqvp::cosim {

/// Throws ProjectError, with the candidates, if `errors` are of a wrong top module or parameter.
void refuse_unknown_names(std::string_view errors, const Design& design, const Outline& outline);

/// A line that says what to change in the board, or nothing.
std::string advice_on(std::string_view errors);

}  // namespace pqvp::cosim
