#pragma once

#include "platform/formats/report/run_result.h"
#include "platform/soc/board.h"
#include "platform/soc/run_options.h"
#include "platform/studies/register_fuzz/script.h"

namespace pqvp::platform {

struct Trial {
    Verdict verdict;
    Checks checks;
    std::size_t steps = 0;  ///< Of the script, as far as a failure needs it.
};

/// Runs a script on the pair's model and on its RTL, each alone in a process of its own, and
/// compares their traffic. Of `options`, the seed and the waveform count.
Trial try_script(const Board& board, const Pair& pair, const Script& script,
                 const RunOptions& options);

}  // namespace pqvp::platform
