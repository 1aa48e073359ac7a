#pragma once

#include <functional>
#include <optional>

#include "cosim/bridge/block_rig.h"
#include "platform/report/run_result.h"

namespace pqvp::cli {

/// One block with no SoC around it, as `fuzz` and `replay` run it.
struct RigRun {
    cosim::BlockSetup setup;
    bool save_replay = false;
    std::optional<std::filesystem::path> wave;
    std::uint64_t clock_hz = 100'000'000;    ///< For the waveform's time axis.
    std::uint64_t total = 0;                 ///< Requests, if that is known.
    std::optional<std::uint64_t> port_seed;  ///< With it, the register port is stressed at the end.

    /// Given the last operation, or null at first. Nothing ends the run.
    std::function<std::optional<cosim::Request>(const cosim::Operation*)> next;
};

/// Runs to the end or to the first failure, and prints one line if all is well.
platform::RunResult run_on_rig(const RigRun& run);

}  // namespace pqvp::cli
