#pragma once

#include <string_view>
#include <vector>

#include "cosim/rtl/plugin/sources.h"
#include "cosim/rtl/plugin/verilated_model.h"

/// Verilator runs all logic that an input reaches in every evaluation, changed or not. Behind
/// flip-flops, that logic runs only when they are clocked, and along with that of the design's
/// edge.
namespace pqvp::cosim {

inline constexpr std::string_view sampler_module = "sampled";

/// At each change of this pin, the design gets to see its inputs, but for its clock and its reset.
inline constexpr std::string_view sampler_pin = "sample_i";

/// A top module around one of our designs, with its parameters and these pins.
SourceFile sampler_of(const Design& design, const std::vector<PinDeclaration>& pins);

}  // namespace pqvp::cosim
