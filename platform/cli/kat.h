// What the two halves of `pqvp kat` share: text records, and ACVP vector sets.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "platform/cli/invocation.h"
#include "platform/formats/report/run_result.h"
#include "platform/formats/vectors/acvp.h"

namespace pqvp::cli {

/// Takes what was wrong with a case, if anything, and says whether to go on.
using AfterCase = std::function<bool(const std::optional<std::string>& failure)>;

/// Runs `cases` on the implementation that the command line names. `total` is 0 if unknown.
platform::RunResult run_kat(const golden::Scheme& scheme, const Invocation& invocation,
                            std::uint64_t total,
                            const std::function<void(cosim::Examiner&, const AfterCase&)>& cases);

/// To standard output. Throws InputError.
void print_answers(std::string_view text);

platform::RunResult answer_acvp(cosim::AcvpRequest request, const Invocation& invocation);

}  // namespace pqvp::cli
