#include <fmt/core.h>

#include <algorithm>

#include "base/names.h"
#include "platform/cli/fuzz.h"
#include "platform/formats/report/table.h"
#include "platform/studies/register_fuzz/script_file.h"
#include "platform/studies/register_fuzz/trial.h"

namespace pqvp::cli {
namespace {

using namespace platform;

constexpr std::uint64_t most_accesses = 10'000'000;
constexpr std::uint64_t accesses_after_further_power_ups = 16;

Pair pair_with_map(const Board& board, const Instance& instance) {
    if (!instance.is_pair()) {
        throw board.error_at(
            instance, fmt::format("{0} needs both a `plugin` and a table [{0}.rtl], to be compared",
                                  instance.name));
    }
    if (!instance.pair.registers) {
        throw board.error_at(
            instance, fmt::format("{} needs `registers`, its SystemRDL file", instance.name));
    }
    return {board, instance};
}

void enter_trial(const Trial& trial, const Pair& pair, RunResult& result) {
    result.verdict = trial.verdict;
    result.checks.add(trial.checks);
    BlockResult& block = result.blocks[pair.name];
    block.impl = "rtl";
    block.operations = block.checked = block.operations.value_or(0) + trial.steps;
    block.mismatches = trial.verdict.status == Status::fail ? 1 : 0;
}

std::string save_failure(const FuzzJob& job, const Script& script, const Trial& trial,
                         std::uint64_t seed) {
    const std::string name = fmt::format("{}-{}.replay", job.block.name, trial.steps);
    try {
        save_script(name, {job.block.name, seed}, trial.verdict.message,
                    std::span{script}.first(trial.steps));
    } catch (const InputError& error) {
        return fmt::format("No replay file was saved: {}", error.what());
    }
    return fmt::format("To see it again: pqvp replay {} --board {}", name,
                       shell_word(job.board.file));
}

void print_agreement(const Pair& pair, const Script& script, const RunResult& result) {
    std::set<const RegisterMap::Register*> reached;
    for (const ScriptStep& step : script) {
        reached.insert(step.target);
    }
    if (result.verdict.passed()) {
        fmt::print("{}: model and RTL agree in {} accesses, to {} of its {} registers\n", pair.name,
                   with_commas(*result.blocks.at(pair.name).operations),
                   with_commas(reached.size()), with_commas(pair.map.registers.size()));
    }
}

}  // namespace

void fuzz_pair(const FuzzJob& job, RunResult& result) {
    if (job.count > most_accesses) {
        throw InputError{"--count: must be at most {} for this block", most_accesses};
    }
    const Pair pair = pair_with_map(job.board, job.block);
    const Pacing pacing{job.block.pair.settle_cycles, job.block.tolerance == 0.0};
    const auto attempt = [&](const RunOptions& options, std::uint64_t count) {
        Script script = random_script(pair, pacing, options.seed, count);
        const Trial trial = try_script(job.board, pair, script, options);
        enter_trial(trial, pair, result);
        if (trial.verdict.status == Status::fail) {
            result.verdict.message += '\n' + save_failure(job, script, trial, options.seed);
        }
        return script;
    };

    const Script script = attempt(job.options, job.count);
    for (const std::uint64_t seed : job.further_seeds()) {
        if (result.verdict.passed()) {
            attempt({.seed = seed}, accesses_after_further_power_ups);
            result.checks.add(further_power_ups(1));
        }
    }
    print_agreement(pair, script, result);
}

void replay_pair(const Invocation& invocation, cosim::ReplayLines lines, RunResult& result) {
    const ScriptHeading heading = read_script_heading(lines);
    if (!invocation.has("board")) {
        throw InputError{"{} needs --board, with the model and the RTL of {}",
                         invocation.operands[0], heading.block};
    }
    const Board board = invocation.board();
    const Pair pair = pair_with_map(board, board.instance(heading.block));
    RunOptions options = invocation.run_options(board);
    options.seed = heading.seed;
    invocation.needs("rtl-source", "a replay file of an accelerator", false);

    const Script script = read_script(lines, pair.map);
    if (script.empty()) {
        throw InputError{"{}: there is no access to replay", invocation.operands[0]};
    }
    enter_trial(try_script(board, pair, script, options), pair, result);
    print_agreement(pair, script, result);
}

}  // namespace pqvp::cli
