#include "platform/studies/register_fuzz/trial.h"

#include <sysc/kernel/sc_dynamic_processes.h>

#include "models/common/peripheral.h"
#include "platform/formats/report/progress.h"
#include "platform/formats/report/table.h"
#include "platform/soc/block_tap.h"
#include "platform/soc/soc.h"
#include "platform/studies/compare/traffic.h"
#include "platform/studies/compare/traffic_recorder.h"
#include "platform/studies/process/child.h"

namespace pqvp::platform {
namespace {

/// What one side of a trial leaves behind.
struct ScriptRun {
    Verdict verdict;
    Spool traffic = Spool::shared();
    Spool starts = Spool::shared();  ///< The cycle of each step that has begun.

    /// How many steps have begun by this cycle.
    std::size_t steps_until(Cycle cycle) {
        std::size_t count = 0;
        for (starts.rewind(); !starts.exhausted() && starts.get<Cycle>() <= cycle;) {
            ++count;
        }
        return count;
    }
};

/// The PLIC enables no source, so it never wakes. With nothing in `mie` it would count as dead.
void put_hart_to_sleep(Soc& soc) {
    constexpr std::array<std::uint8_t, 4> wfi{0x73, 0x00, 0x50, 0x10};
    soc.cpu().hart().mie = 1U << static_cast<unsigned>(models::Interrupt::external);
    soc.cpu().hart().pc = soc.address_map().of("ram").base;
    if (!soc.write(soc.cpu().hart().pc, wfi)) {
        throw InputError{"the board's `ram` takes no code"};
    }
}

void play(Soc& soc, const std::string& block, const Script& script, Spool& starts) {
    const models::Clock& clock = soc.clock();
    // The bus adds this to what a model takes, and RTL takes it at its pins.
    const bool is_timed =
        soc.options().rtl.contains(block) || soc.board().instance(block).is_memory();
    const Cycles latency = is_timed ? 0 : models::Peripheral::latency;
    Progress progress{block};
    for (std::size_t done = 0; done < script.size() && !soc.finished(); ++done) {
        const auto& [target, is_write, value, cycles] = script[done];
        const Cycle start = clock.cycle_at(sc_core::SC_ZERO_TIME);
        starts.put(start);
        soc.tap(block).access(is_write, static_cast<std::uint32_t>(target->offset), target->size,
                              value);
        const Cycle end = clock.cycle_at(sc_core::SC_ZERO_TIME) + latency;
        sc_core::wait(clock.delay_until(std::max(start + cycles, end)));
        progress.update(done, script.size());
    }
}

ScriptRun run_script(const Board& board, const Pair& pair, const Script& script,
                     const RunOptions& options) {
    ScriptRun run;
    const auto simulate = [&] {
        Soc soc{board, options};
        TrafficRecorder recorder{soc, {&pair, 1}, run.traffic};
        put_hart_to_sleep(soc);
        sc_core::sc_spawn_options thread;
        thread.set_stack_size(8 << 20);  // The RTL runs on it.
        sc_core::sc_spawn(
            [&] {
                play(soc, pair.name, script, run.starts);
                soc.control().finish({});
            },
            "script", &thread);
        while (!soc.finished()) {
            soc.run();
        }
        recorder.finish();
        run.traffic.publish();
        run.starts.publish();
        return RunResult{.verdict = soc.result().verdict};
    };
    run.verdict = Child{simulate}.wait().verdict;
    run.traffic.receive();
    run.starts.receive();
    return run;
}

Trial failed_after(std::size_t steps, Verdict verdict, const std::string& block) {
    if (verdict.status == Status::fail || verdict.status == Status::crash) {
        verdict = {Status::fail, fmt::format("{}\nThat is at step {} of the accesses to {}.",
                                             verdict.message, with_commas(steps), block)};
    }
    return {.verdict = std::move(verdict), .steps = std::max<std::size_t>(steps, 1)};
}

}  // namespace

Trial try_script(const Board& board, const Pair& pair, const Script& script,
                 const RunOptions& options) {
    RunOptions alone{.seed = options.seed,
                     .tapped = {pair.name},
                     .are_tapped_alone = true,
                     .console_input = -1,
                     .console_output = -1};
    ScriptRun model = run_script(board, pair, script, alone);
    if (!model.verdict.passed()) {
        return failed_after(model.steps_until(never), model.verdict, pair.name);
    }
    alone.rtl = {pair.name};
    alone.wave = options.wave;
    ScriptRun rtl = run_script(board, pair, script, alone);
    if (!rtl.verdict.passed()) {
        return failed_after(rtl.steps_until(never), rtl.verdict, pair.name);
    }

    const Tolerances tolerances{board, alone.rtl, std::nullopt};
    const TrafficComparison comparison =
        compare_traffic({&pair, 1}, tolerances, model.traffic, rtl.traffic);
    Trial trial{.steps = script.size()};
    if (const auto& difference = comparison.first_difference) {
        trial = failed_after(rtl.steps_until(difference->cycle),
                             {Status::fail, difference->to_string()}, pair.name);
    }
    trial.checks = comparison.checks;
    return trial;
}

}  // namespace pqvp::platform
