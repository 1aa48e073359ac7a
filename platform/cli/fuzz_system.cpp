#include <fmt/core.h>

#include "cosim/blocks/system/fuzzers.h"
#include "platform/cli/fuzz.h"
#include "platform/formats/report/progress.h"
#include "platform/formats/report/table.h"

namespace pqvp::cli {
namespace {

using SystemFuzzer = cosim::SystemFuzzOutcome (*)(const cosim::SystemFuzzJob&);

/// One life of the block, from power-up to its `final` blocks.
cosim::SystemFuzzOutcome fuzz_once(SystemFuzzer fuzzer, const FuzzJob& job, cosim::RtlRun&& run,
                                   std::uint64_t count) {
    platform::Progress progress{job.block.name};
    cosim::SystemFuzzOutcome outcome =
        fuzzer({job.block.parameters(), job.options.rtl_sources, run, count,
                [&](std::uint64_t done) { progress.update(done, count); }});
    if (const auto failure = run.finish(); failure && outcome.verdict.passed()) {
        outcome.verdict = {Status::fail, *failure};
    }
    if (outcome.verdict.status == Status::fail) {
        outcome.verdict.message += fmt::format("\nto get here again, give --seed {} --count {}",
                                               run.seed(), outcome.operations);
    }
    return outcome;
}

void fuzz_system_block(SystemFuzzer fuzzer, const FuzzJob& job, platform::RunResult& result) {
    constexpr std::uint64_t short_count = 4;
    const cosim::SystemFuzzOutcome outcome =
        fuzz_once(fuzzer, job, cosim::RtlRun{job.options.seed, job.options.wave}, job.count);
    result.verdict = outcome.verdict;
    result.checks.add({job.block.name + " RTL operation", "the model", outcome.operations});
    result.checks.add(searches_for_residue(outcome.twins));
    for (const std::uint64_t seed : job.further_seeds()) {
        if (result.verdict.passed()) {
            const auto further = fuzz_once(fuzzer, job, cosim::RtlRun{seed}, short_count);
            result.verdict = further.verdict;
            result.checks.add(further_power_ups(1));
            result.checks.add(searches_for_residue(further.twins));
        }
    }

    result.blocks[job.block.name] = {.impl = "rtl",
                                     .operations = outcome.operations,
                                     .checked = outcome.operations,
                                     .mismatches = result.verdict.status == Status::fail ? 1 : 0,
                                     .rtl_cycles = outcome.cycles};
    if (result.verdict.passed()) {
        fmt::print("{}: {} operations in {} cycles agree with the model and the reference\n",
                   job.block.name, platform::with_commas(outcome.operations),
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
