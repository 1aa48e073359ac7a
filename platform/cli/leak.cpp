#include <unistd.h>

#include <algorithm>

#include "base/error.h"
#include "platform/analysis/leak/leak_check.h"
#include "platform/cli/command.h"
#include "platform/formats/report/progress.h"
#include "platform/formats/report/table.h"
#include "platform/formats/vectors/registry.h"
#include "platform/studies/schemes/run.h"

namespace pqvp::cli {
namespace {

using namespace platform;

/// Notes each operation that has a secret, but in which none was followed.
class FollowedFirmware final : public golden::Implementation {
public:
    FollowedFirmware(const golden::Scheme& scheme, golden::Implementation& firmware,
                     LeakCheck& check)
        : scheme_{scheme}, firmware_{firmware}, check_{check} {}

    [[nodiscard]] bool has(const golden::Operation& operation) const override {
        return firmware_.has(operation);
    }

    golden::Outputs call(const golden::Operation& operation, const golden::Values& inputs,
                         golden::Random& random) override {
        const auto is_secret = [this](const std::string& name) {
            return scheme_.field(name).secret;
        };
        const std::uint64_t reads_before = check_.secret_reads();
        golden::Outputs outputs = firmware_.call(operation, inputs, random);
        if ((operation.draws || std::ranges::any_of(operation.inputs, is_secret)) &&
            check_.secret_reads() == reads_before) {
            check_.note_gap(fmt::format("{} was not followed: the firmware read no secret for it",
                                        operation.name));
        }
        return outputs;
    }

private:
    const golden::Scheme& scheme_;
    golden::Implementation& firmware_;
    LeakCheck& check_;
};

Verdict follow_first_record(cosim::Examiner& examiner, LeakCheck& check) {
    FollowedFirmware firmware{examiner.scheme(), *examiner.firmware(), check};
    cosim::Examiner follower{examiner.scheme(), &firmware};
    Verdict verdict = cosim::check_first_record(follower);
    examiner.tally = follower.tally;
    for (const std::string& name : examiner.tally.lacking_operations) {
        check.note_gap(name + " was not followed: the firmware has no such operation");
    }
    return verdict;
}

void leak(const Invocation& invocation, RunResult& result) {
    const std::string& operand = invocation.operands[0];
    const Board board = invocation.board();
    RunOptions options = invocation.run_options(board);
    if (options.timing == TimingMode::loose) {
        throw InputError{
            "--timing loose: leak follows each beat at its clock edge, and bursts "
            "would hide a block whose timing depends on a secret"};
    }

    std::vector<AcceptedFinding> accepted;
    for (const std::string& file : invocation.all("accept")) {
        std::ranges::move(read_accepted_findings(file), std::back_inserter(accepted));
    }

    Progress progress{operand};
    std::optional<LeakCheck> check;
    const auto before = [&](Session& session) {
        check.emplace(session, accepted);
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
    result = run_scheme(
        run, [&](cosim::Examiner& examiner) { return follow_first_record(examiner, *check); });
}

}  // namespace

Command leak_command() {
    return {
        .name = "leak",
        .operands = "ELF|SCHEME [-- ARGS]",
        .summary = "Check that no branch, address, division or busy time depends on a secret",
        .example = "pqvp leak saber --impl sw",
        .shared_options = {"board", "set", "impl", "timing", "max-cycles", "seed", "load",
                           "symbols"},
        .own_options = {{"firmware", "ELF", "Your own build of the scheme, around the harness"},
                        {"accept", "FILE", "Findings that do not fail the run; may be repeated"}},
        .verifies = true,
        .run = leak};
}

}  // namespace pqvp::cli
