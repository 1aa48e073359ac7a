#include <fmt/core.h>

#include "platform/cli/command.h"
#include "platform/cli/instruments.h"
#include "platform/debug/session.h"
#include "platform/report/progress.h"
#include "platform/report/table.h"

namespace pqvp::cli {
namespace {

using namespace platform;

void run(const Invocation& invocation, RunResult& result) {
    const Board board = invocation.board();
    Instruments instruments{invocation};
    Session session{board, invocation.run_options(board), ElfImage{invocation.operands[0]}};

    Progress progress{session.image().path().filename()};
    session.soc().on_progress([&] {
        if (progress.due()) {
            progress.update(with_commas(session.soc().now()) + " cycles");
        }
    });
    instruments.attach(session);
    result = session.run();
    instruments.conclude(session, result);
}

}  // namespace

Command run_command() {
    return {.name = "run",
            .operands = "ELF [-- ARGS]",
            .summary = "Run firmware, with its console on standard input and output",
            .example = "pqvp run app.elf --rtl keccak --check",
            .shared_options = simulation_options(Instruments::options({"check", "gdb", "files"})),
            .run = run};
}

}  // namespace pqvp::cli
