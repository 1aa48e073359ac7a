#include "base/error.h"
#include "base/files.h"
#include "base/interruption.h"
#include "platform/cli/batch_options.h"
#include "platform/cli/command.h"
#include "platform/html/page.h"
#include "platform/regress/baseline.h"
#include "platform/regress/reports.h"
#include "platform/regress/selection.h"
#include "platform/report/json.h"
#include "platform/report/progress.h"

namespace pqvp::cli {
namespace {

using namespace platform;

constexpr double default_growth_percent = 1;

void select_cases(Suite& suite, const Invocation& invocation) {
    const std::size_t all = suite.cases.size();
    keep_matching(suite.cases, invocation.all("filter"));
    if (const auto shard = invocation.text("shard")) {
        try {
            keep_shard(suite.cases, *shard);
        } catch (const InputError& error) {
            throw InputError{"--shard {}: {}", *shard, error.what()};
        }
    }
    if (suite.cases.empty()) {
        throw InputError{"none of the {} cases of {} is selected; --list shows their names", all,
                         suite.name};
    }
}

/// What --baseline, --update-baseline and --tolerance ask for.
class BaselineCheck {
public:
    /// Makes the suite's cases measure their stack and code.
    BaselineCheck(const Invocation& invocation, Suite& suite)
        : percent_{invocation.decimal("tolerance").value_or(default_growth_percent)} {
        const std::optional<std::string> path = invocation.text("baseline");
        const bool updates = invocation.has("update-baseline");
        if (!path) {
            if (updates || invocation.has("tolerance")) {
                throw InputError{"--{} needs --baseline FILE",
                                 updates ? "update-baseline" : "tolerance"};
            }
            return;
        }
        baseline_ = updates && !std::filesystem::exists(*path) ? Baseline{} : Baseline::read(*path);
        baseline_->keep_only(suite.cases);
        update_ = updates ? invocation.output("baseline") : nullptr;
        for (Case& one : suite.cases) {
            if (one.arguments.front() != "fuzz" && one.arguments.front() != "leak") {
                one.arguments.emplace_back("--footprint");
            }
        }
    }

    /// Fails the cases that have grown, or else takes their figures as the new baseline.
    void apply(const std::vector<Case>& cases, std::vector<CaseResult>& results) {
        std::size_t unknown = 0;
        for (std::size_t i = 0; baseline_ && i < cases.size(); ++i) {
            if (!results[i].passed()) {
                continue;
            }
            const Figures figures = figures_of(results[i].report);
            if (update_) {
                baseline_->set(cases[i].name, figures);
            } else if (!baseline_->has(cases[i].name)) {
                ++unknown;
            } else {
                results[i].message = baseline_->growth(cases[i].name, figures, percent_);
                results[i].ending = results[i].message.empty() ? Ending::pass : Ending::fail;
            }
        }
        if (unknown != 0) {
            fmt::print(stderr,
                       "pqvp: cases that the baseline lacks: {}; --update-baseline adds them\n",
                       unknown);
        }
        if (update_) {
            update_->write(baseline_->to_json());
            update_->commit();
        }
    }

private:
    double percent_;
    std::optional<Baseline> baseline_;
    std::unique_ptr<OutputFile> update_;
};

void print_ending(const Case& one, const CaseResult& result) {
    Progress::erase();
    fmt::print("{:<7}{:7.1f} s  {}\n", to_string(result.ending), result.seconds,
               printable(one.name));
    static_cast<void>(std::fflush(stdout));
}

void regress(const Invocation& invocation, RunResult& result) {
    if (const auto plan = invocation.text("task")) {
        return run_slurm_task(*plan);
    }
    Suite suite = load_suite(invocation.operands.empty() ? "smoke" : invocation.operands[0]);
    BaselineCheck baseline{invocation, suite};
    select_cases(suite, invocation);
    if (invocation.has("list")) {
        for (const Case& one : suite.cases) {
            fmt::print("{}\n", printable(one.name));
        }
        return;
    }

    struct Form {
        std::unique_ptr<OutputFile> asked_for;
        const char* file;
        std::string (SuiteReport::*text)() const;
    };
    const std::array forms{
        Form{invocation.output("junit"), "junit.xml", &SuiteReport::junit},
        Form{invocation.output("markdown"), "summary.md", &SuiteReport::markdown},
        Form{invocation.output("html"), "index.html", &SuiteReport::html}};
    const RunnerOptions options = runner_options(invocation);
    const auto shard = invocation.text("shard");
    const ResultsFolder folder =
        results_folder(invocation, suite.name + (shard ? ' ' + *shard : ""));

    std::vector<CaseResult> results = run_cases(suite.cases, folder, options, print_ending);
    baseline.apply(suite.cases, results);
    const SuiteReport report{suite, results};
    result.verdict = interruption().value_or(
        report.has_failure() ? Verdict{Status::fail, report.tally()} : Verdict{});
    result.extra = {{"suite", json_string(suite.name)}, {"cases", report.cases_json()}};

    write_file(folder.path() / "results.json", to_json(result));
    for (const Form& form : forms) {
        const std::string text = (report.*form.text)();
        write_file(folder.path() / form.file, text);
        if (form.asked_for) {
            form.asked_for->write(text);
            form.asked_for->commit();
        }
    }
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].failed()) {
            fmt::print("\n{}: {}\n", printable(suite.cases[i].name),
                       printable(explain_failure(suite.cases[i], results[i])));
        }
    }
    fmt::print("\n{}. The reports are in {}\n", report.tally(), folder.path().string());
}

}  // namespace

Command regress_command() {
    return {
        .name = "regress",
        .operands = "[SUITE]",
        .summary = "Run a suite of cases in parallel: a TOML file, smoke (the default) or nightly",
        .example = "pqvp regress suite.toml --junit junit.xml --baseline baseline.json",
        .shared_options = {"jobs", "slurm", "resume", "out", "html"},
        .own_options = {{"filter", "PATTERN", "Only the cases whose name matches; may be repeated"},
                        {"shard", "I/N", "Only every Nth case, from the Ith on"},
                        {"list", "", "Show the names of the cases, and run none"},
                        {"junit", "FILE", "Write JUnit XML"},
                        {"markdown", "FILE", "Write a summary in Markdown"},
                        {"baseline", "FILE", "Fail a case whose cycles, stack or code have grown"},
                        {"tolerance", "PERCENT",
                         "The growth that the baseline allows (default: 1)"},
                        {"update-baseline", "", "Write the figures of this run to the baseline"},
                        {"task", "PLAN", "What --slurm runs on a node"}},
        .run = regress};
}

}  // namespace pqvp::cli
