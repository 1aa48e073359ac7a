#include "platform/cli/command.h"
#include "platform/soc/soc.h"

namespace pqvp::cli {
namespace {

using namespace platform;

void build(const Invocation& invocation, RunResult& /*result*/) {
    const Board board = invocation.board();
    Invocation as_run = invocation;
    std::vector<std::string>& blocks = as_run.options["rtl"] = invocation.operands;
    if (blocks.empty() && !invocation.has("rtl-source")) {
        for (const Instance& instance : board.instances) {
            if (instance.type->accelerator != nullptr) {
                blocks.push_back(instance.name);
            }
        }
    }
    // Putting the SoC together builds what a run would need, and checks the pins.
    const Soc soc{board, as_run.run_options(board)};
}

}  // namespace

Command build_command() {
    return {.name = "build",
            .operands = "[BLOCK...]",
            .summary = "Build RTL into the cache ahead of a run; by default every accelerator",
            .example = "pqvp build polymul --set polymul.multipliers=64",
            .shared_options = {"board", "set", "rtl-source"},
            .run = build};
}

}  // namespace pqvp::cli
