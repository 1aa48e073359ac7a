#pragma once

#include <filesystem>
#include <string>
#include <utility>

#include "platform/studies/regress/case.h"

namespace pqvp::platform {

/// Holds a case's report, and the console in its `folder`, against what the suite expects.
/// Gives the ending and its message.
std::pair<Ending, std::string> judge(const Case& one, const RunResult& report,
                                     const std::filesystem::path& folder);

/// What the case's own run compared, and what judge() did.
Checks checks_of(const Case& one, const CaseResult& result);

}  // namespace pqvp::platform
