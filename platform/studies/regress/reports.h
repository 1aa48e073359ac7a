#pragma once

#include <string>
#include <vector>

#include "platform/studies/regress/suite.h"

namespace pqvp::platform {

/// The forms in which the results of a suite are written.
struct SuiteReport {
    const Suite& suite;
    const std::vector<CaseResult>& results;  ///< One for each case.

    /// Such as "12 cases: 10 pass, 1 fail, 1 lost; 2 not in the baseline".
    [[nodiscard]] std::string tally() const;
    [[nodiscard]] bool has_failure() const;

    [[nodiscard]] boost::json::array cases_json() const;
    [[nodiscard]] std::string junit() const;
    [[nodiscard]] std::string markdown() const;
    [[nodiscard]] std::string html() const;
};

/// The message of a failure, its files, and the command that repeats it.
std::string explain_failure(const Case& one, const CaseResult& result);

}  // namespace pqvp::platform
