#pragma once

#include <functional>
#include <span>
#include <vector>

#include "platform/studies/regress/results_folder.h"

namespace pqvp::platform {

struct RunnerOptions {
    std::size_t jobs = 1;
    bool slurm = false;
    bool resume = false;  ///< Keeps the results in the folder that are still current.
};

/// Runs the cases, with a progress line, and tells `on_end` of each that ends. Gives a result for
/// every case: after an interruption, `skipped` for the unfinished ones. Throws InputError.
std::vector<CaseResult> run_cases(
    const std::vector<Case>& cases, const ResultsFolder& folder, const RunnerOptions& options,
    const std::function<void(const Case&, const CaseResult&)>& on_end = {});

/// What run_cases() hands to one of the two ways of running.
struct Batch {
    std::span<const Case* const> cases;
    const ResultsFolder& folder;
    std::size_t jobs;

    /// The work on a case is over. `loss` says what happened to it, should it have no record.
    std::function<void(const Case&, std::string_view loss)> ended;
};

void run_locally(const Batch& batch);
void run_on_slurm(const Batch& batch);

/// The part of one Slurm task in the plan that run_on_slurm() wrote.
void run_slurm_task(const std::filesystem::path& plan);

/// Cancels the job of a runner that was killed, since it would write into the same folder.
/// Throws InputError if it will not end.
void cancel_abandoned_job(const ResultsFolder& folder);

}  // namespace pqvp::platform
