#pragma once

#include <memory>

#include "models/cpu/core.h"

namespace pqvp::models {

struct Machine;

/// Translating an instruction costs about as much as interpreting it this often.
inline constexpr unsigned default_translation_threshold = 24;

/// The engine that runs hot code as host code. Null on a host that has no translator.
std::unique_ptr<Core> make_translator(Machine& machine,
                                      unsigned threshold = default_translation_threshold);

}  // namespace pqvp::models
