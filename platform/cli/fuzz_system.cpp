#include <fmt/core.h>

#include "cosim/system/fuzzers.h"
#include "platform/cli/fuzz.h"
#include "platform/report/progress.h"
#include "platform/report/table.h"

namespace pqvp::cli {
namespace {

using SystemFuzzer = cosim::SystemFuzzOutcome (*)(const cosim::SystemFuzzJob&);

void fuzz_system_block(SystemFuzzer fuzzer, const FuzzJob& job, platform::RunResult& result) {
    const platform::RunOptions& options = job.options;
    const auto waveform = options.wave
                              ? std::make_unique<cosim::Waveform>(*options.wave, job.board.clock_hz)
                              : nullptr;
    cosim::SystemFuzzOutcome outcome;
    {
        platform::Progress progress{job.block};
        outcome =
            fuzzer({job.board.block(job.block), options.rtl_sources, waveform.get(), options.seed,
                    job.count, [&](std::uint64_t done) { progress.update(done, job.count); }});
    }
    if (waveform) {
        waveform->commit();
    }

    const bool failed = outcome.verdict.status == Status::fail;
    result.verdict = outcome.verdict;
    result.blocks[job.block] = {.impl = "rtl",
                                .operations = outcome.operations,
                                .checked = outcome.operations,
                                .mismatches = failed ? 1 : 0,
                                .rtl_cycles = outcome.cycles};
    if (failed) {
        result.verdict.message += fmt::format("\nto get here again, give --seed {} --count {}",
                                              options.seed, outcome.operations);
    } else if (result.verdict.passed()) {
        fmt::print("{}: {} operations in {} cycles agree with the model and the reference\n",
                   job.block, platform::with_commas(outcome.operations),
                   platform::with_commas(outcome.cycles));
    }
}

}  // namespace

void fuzz_bus(const FuzzJob& job, platform::RunResult& result) {
    fuzz_system_block(cosim::fuzz_bus, job, result);
}

void fuzz_dma(const FuzzJob& job, platform::RunResult& result) {
    fuzz_system_block(cosim::fuzz_dma, job, result);
}

}  // namespace pqvp::cli
