#pragma once

#include <functional>
#include <optional>

#include "cosim/blocks/accelerator/block_rig.h"
#include "platform/formats/report/run_result.h"

namespace pqvp::cli {

/// One block with no SoC around it, as `fuzz` and `replay` run it.
struct RigRun {
    cosim::BlockSetup setup;
    bool save_replay = false;
    std::optional<cosim::WaveFile> wave;
    std::uint64_t total = 0;     ///< Requests, if that is known.
    bool stresses_port = false;  ///< The register port, at the end.

    /// Given the last operation, or null at first. Nothing ends the run.
    std::function<std::optional<cosim::Request>(const cosim::Operation*)> next;
};

/// Runs to the end or to the first failure.
platform::RunResult run_on_rig(const RigRun& run);

/// One line about the block of a run on the rig.
void print_if_passed(const platform::RunResult& result);

}  // namespace pqvp::cli
