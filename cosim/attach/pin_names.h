#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cosim/rtl/plugin/abi.h"

// What the name of a pin tells of its job.
namespace pqvp::cosim {

/// In lower case, and without the words that only give a direction.
std::vector<std::string> words_of(std::string_view name);

bool looks_like_clock(const abi::Pin& pin);
bool looks_like_reset(const abi::Pin& pin);
bool looks_like_interrupt(const abi::Pin& pin);
bool looks_active_low(const abi::Pin& pin);

}  // namespace pqvp::cosim
