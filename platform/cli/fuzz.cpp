#include "platform/cli/fuzz.h"

#include <vector>

#include "base/names.h"
#include "cosim/blocks/registry.h"
#include "cosim/check/fuzzer.h"
#include "platform/cli/command.h"
#include "platform/cli/rig_run.h"

namespace pqvp::cli {
namespace {

using platform::RunResult;

constexpr std::uint64_t default_count = 1000;

void fuzz_accelerator(const FuzzJob& job, RunResult& result) {
    const cosim::BlockType& type = cosim::find_accelerator(job.block);
    const Parameters& parameters = job.board.block(job.block);
    cosim::Fuzzer fuzzer{type, parameters, job.options.seed};
    result =
        run_on_rig({.setup = {&type, parameters, true, job.options.rtl_sources},
                    .save_replay = true,
                    .wave = job.options.wave,
                    .clock_hz = job.board.clock_hz,
                    .total = job.count,
                    .port_seed = job.options.seed,
                    .next = [&](const cosim::Operation* last) -> std::optional<cosim::Request> {
                        if (last != nullptr) {
                            fuzzer.follow(*last);
                        }
                        return last == nullptr || last->number < job.count
                                   ? std::optional{fuzzer.next()}
                                   : std::nullopt;
                    }});
}

struct BlockFuzzer {
    std::string name;
    void (*run)(const FuzzJob& job, RunResult& result);
};

std::vector<BlockFuzzer> fuzzers() {
    std::vector<BlockFuzzer> all{{"cpu", fuzz_cpu}, {"bus", fuzz_bus}, {"dma", fuzz_dma}};
    for (const cosim::BlockType& type : cosim::accelerators()) {
        all.push_back({type.name, fuzz_accelerator});
    }
    return all;
}

void fuzz(const Invocation& invocation, RunResult& result) {
    const platform::Board board = invocation.board();  // It may bring the block.
    const BlockFuzzer fuzzer = find_named(fuzzers(), "block", invocation.operands[0]);
    fuzzer.run({fuzzer.name, board, invocation.run_options(board),
                invocation.number("count", 1).value_or(default_count)},
               result);
}

}  // namespace

Command fuzz_command() {
    return {.name = "fuzz",
            .operands = "BLOCK",
            .summary = "Run random commands, stalls and resets on a block's model and RTL",
            .example = "pqvp fuzz keccak --seed 7 --count 10000",
            .shared_options = {"board", "set", "rtl-source", "wave", "seed"},
            .own_options = {{"count", "N", "How many operations (default: 1000)"}},
            .run = fuzz};
}

}  // namespace pqvp::cli
