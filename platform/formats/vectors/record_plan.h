#pragma once

#include "platform/formats/vectors/examiner.h"
#include "platform/formats/vectors/rsp.h"

namespace pqvp::cosim {

/// The steps of a record: each operation whose inputs it holds, or an earlier one gives.
/// Throws InputError if there is none, or if one of its fields would go unused.
TestCase plan_record(const golden::Scheme& scheme, const NumberedRecord& record);

}  // namespace pqvp::cosim
