#include <unistd.h>

#include "base/error.h"
#include "cosim/schemes/registry.h"
#include "platform/cli/command.h"
#include "platform/leak/leak_check.h"
#include "platform/report/progress.h"
#include "platform/report/table.h"
#include "platform/schemes/run.h"

namespace pqvp::cli {
namespace {

using namespace platform;

void leak(const Invocation& invocation, RunResult& result) {
    const std::string& operand = invocation.operands[0];
    const Board board = invocation.board();
    RunOptions options = invocation.run_options(board);

    Progress progress{operand};
    std::optional<LeakCheck> check;
    const auto before = [&](Session& session) {
        check.emplace(session);
        session.soc().on_progress([&progress, &soc = session.soc()] {
            progress.update(with_commas(soc.now()) + " cycles");
        });
    };
    const auto after = [&](Session& /*session*/, RunResult& outcome) {
        Progress::erase();
        fmt::print("{}", check->conclude(outcome));
    };

    if (!names_scheme(operand)) {
        options.console_output = STDERR_FILENO;
        Session session{board, options, ElfImage{operand}};
        before(session);
        result = session.run();
        return after(session, result);
    }
    const golden::Scheme& scheme = cosim::find_scheme(operand);
    const SchemeRun run{scheme,  invocation.text("impl"),     board,
                        options, invocation.text("firmware"), before,
                        after};
    if (!run.firmware && choose_implementation(scheme, run.implementation) == "golden") {
        throw InputError{"--impl: the golden reference is not firmware, and not constant-time"};
    }
    result = run_scheme(run);
}

}  // namespace

Command leak_command() {
    return {
        .name = "leak",
        .operands = "ELF|SCHEME [-- ARGS]",
        .summary = "Check that no branch, address or busy time depends on a secret",
        .example = "pqvp leak saber --impl sw",
        .shared_options = {"board", "set", "impl", "max-cycles", "seed"},
        .own_options = {{"firmware", "ELF", "Your own build of the scheme, around the harness"}},
        .run = leak};
}

}  // namespace pqvp::cli
