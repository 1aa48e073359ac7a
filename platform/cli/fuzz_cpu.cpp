#include <fmt/core.h>

#include "base/error.h"
#include "base/interruption.h"
#include "cosim/blocks/cpu/fuzzer.h"
#include "cosim/rtl/run/rtl_run.h"
#include "platform/cli/fuzz.h"
#include "platform/formats/report/progress.h"
#include "platform/formats/report/table.h"

namespace pqvp::cli {

void fuzz_cpu(const FuzzJob& job, platform::RunResult& result) {
    const platform::RunOptions& options = job.options;
    if (options.wave && job.count != 1) {
        throw InputError{"--wave: each program starts from reset, so give --count 1"};
    }

    if (job.block.core.name != models::CoreDescription::own_name) {
        throw InputError{"cpu.core is {}, but fuzz runs the RTL of pqvp's own core",
                         job.block.core.name};
    }

    std::uint64_t programs = 0;
    cosim::CpuTrial total;
    for (platform::Progress progress{"cpu"};
         programs < job.count && !total.failure && !interrupted();) {
        const std::uint64_t seed = options.seed + programs++;
        cosim::RtlRun run{seed, options.wave};
        const cosim::CpuTrial trial =
            cosim::try_random_program(run, job.block.parameters(), &options.rtl_sources);
        total.instructions += trial.instructions;
        total.cycles += trial.cycles;
        total.rtl_cycles += trial.rtl_cycles;
        if (trial.failure) {
            total.failure = fmt::format("{}\nto run this program alone, give --seed {} --count 1",
                                        *trial.failure, seed);
        }
        progress.update(programs, job.count);
    }

    result.verdict =
        total.failure ? Verdict{Status::fail, *total.failure} : interruption().value_or(Verdict{});
    result.instructions = total.instructions;
    result.blocks["cpu"] = {.impl = "rtl",
                            .operations = programs,
                            .checked = programs,
                            .mismatches = total.failure ? 1 : 0,
                            .tlm_cycles = total.cycles,
                            .rtl_cycles = total.rtl_cycles};
    result.checks.add({"cpu RTL program", "the interpreter and the translator", programs});
    if (result.verdict.passed()) {
        using platform::with_commas;
        fmt::print(
            "cpu: {} programs of {} instructions in all agree; {} cycles on the model, {} on the "
            "RTL\n",
            with_commas(programs), with_commas(total.instructions), with_commas(total.cycles),
            with_commas(total.rtl_cycles));
    }
}

}  // namespace pqvp::cli
