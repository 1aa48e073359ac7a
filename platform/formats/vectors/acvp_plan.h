#pragma once

#include <string_view>

#include "platform/formats/vectors/acvp_node.h"
#include "platform/formats/vectors/examiner.h"

namespace pqvp::cosim {

/// The steps that answer one case of a vector set. The last one gives the response.
/// Throws InputError, also for a key that would go unused.
TestCase plan_acvp_case(const golden::Scheme& scheme, std::string_view mode, AcvpNode& test);

}  // namespace pqvp::cosim
