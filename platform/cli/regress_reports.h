#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "platform/cli/invocation.h"
#include "platform/studies/regress/reports.h"
#include "platform/studies/regress/results_folder.h"

namespace pqvp::cli {

/// Where the reports of `regress` go: to the files that its options name, and to its folder.
class ReportFiles {
public:
    /// Finds a bad path before the work. Throws InputError.
    ReportFiles(const Invocation& invocation, const std::string& suite_name);

    [[nodiscard]] const platform::ResultsFolder& folder() const { return folder_; }

    void write(const platform::SuiteReport& report, const platform::RunResult& result);

private:
    std::vector<std::unique_ptr<OutputFile>> asked_for_;
    platform::ResultsFolder folder_;
};

/// What the reports say while the cases run.
Verdict unfinished_run();

/// Puts an error in the place of each report that an earlier run of this command line left, so that
/// none speaks for a run that did not finish.
void withdraw_reports(const Invocation& invocation, const Verdict& reason);

}  // namespace pqvp::cli
