#pragma once

#include "base/interruption.h"
#include "cosim/blocks/system/context.h"
#include "cosim/blocks/system/fuzzers.h"
#include "cosim/check/stimulus.h"

namespace pqvp::cosim {

/// The surroundings of a system block that is fuzzed alone.
struct FuzzRun {
    explicit FuzzRun(const SystemFuzzJob& job)
        : context{agenda, control, job.run, job.sources, true}, random{job.run.seed()} {}

    /// Calls `operation` as often as the job says, or until a check fails or a signal comes.
    SystemFuzzOutcome repeat(const SystemFuzzJob& job, const auto& operation) {
        std::uint64_t done = 0;
        for (; done < job.count && !control.halted(); ++done) {
            operation();
            job.on_progress(done + 1);
            if (const auto verdict = interruption()) {
                control.finish(*verdict);
            }
        }
        return {control.verdict().value_or(Verdict{}), done, now};
    }

    models::Agenda agenda;
    models::RunControl control;
    RtlContext context;
    Random random;
    Cycle now = 0;
};

}  // namespace pqvp::cosim
