#pragma once

#include <optional>
#include <string>

namespace pqvp::cosim {

/// Each eval() of Verilator recomputes all logic that depends on an input, and then looks for
/// edges until there are none. Most designs need neither: their flip-flops act only when `clk_i`
/// rises or `rst_ni` falls, `clk_i` feeds no logic, and no logic loops. A plug-in then runs the two
/// regions of the generated code itself.
///
/// If `code` is that of such a design, gives the statements with which eval() samples the values
/// for assertions. Gives nothing for any other, or for code of a form that is not known here.
std::optional<std::string> sampling_if_synchronous(const std::string& code);

}  // namespace pqvp::cosim
