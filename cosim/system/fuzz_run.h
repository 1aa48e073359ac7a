#pragma once

#include "base/interruption.h"
#include "cosim/check/stimulus.h"
#include "cosim/system/context.h"
#include "cosim/system/fuzzers.h"

namespace pqvp::cosim {

/// The surroundings of a system block that is fuzzed alone.
struct FuzzRun {
    explicit FuzzRun(const SystemFuzzJob& job)
        : context{agenda, control, job.sources, job.waveform, true}, random{job.seed} {}

    /// Calls `operation` `count` times, or until a check fails or a signal comes.
    SystemFuzzOutcome repeat(std::uint64_t count, const auto& operation) {
        std::uint64_t done = 0;
        for (; done < count && !control.halted(); ++done) {
            operation();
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
