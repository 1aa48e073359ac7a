#include <fmt/format.h>

#include <cmath>

#include "base/interruption.h"
#include "platform/cli/batch_options.h"
#include "platform/cli/command.h"
#include "platform/cli/exploration.h"
#include "platform/cli/instruments.h"
#include "platform/cli/workload.h"
#include "platform/studies/sweep/limits.h"
#include "platform/studies/sweep/pareto.h"
#include "platform/studies/sweep/report.h"

namespace pqvp::cli {
namespace {

using namespace platform;

/// Of a sweep in which some point ran, and none failed.
Verdict judge_limits(const Sweep& sweep) {
    for (const Point& point : sweep.points) {
        if (point.exceeded.empty() && !point.unmeasured.empty()) {
            return {Status::error, fmt::format("--limit: there is no figure of {} for: {}",
                                               point.unmeasured.front(), point.command)};
        }
    }
    return std::ranges::any_of(sweep.points, &Point::is_within_limits)
               ? Verdict{}
               : Verdict{Status::fail, "no point is within the limits"};
}

Verdict judge_sweep(const Sweep& sweep) {
    for (const Point& point : sweep.points) {
        if (!point.ran() && point.ending != Ending::error) {
            return {Status::fail, "a point failed: " + point.command};
        }
        if (point.rtl_cycles && std::abs(point.error_percent()) > point.tolerance) {
            return {Status::fail, fmt::format("the models are off by more than the --tolerance of "
                                              "{}%: {}",
                                              point.tolerance, point.command)};
        }
    }
    return std::ranges::any_of(sweep.points, &Point::ran)
               ? judge_limits(sweep)
               : Verdict{Status::error, "no point is legal: " + sweep.points.front().note};
}

void sweep(const Invocation& invocation, RunResult& result) {
    Exploration exploration{invocation};
    static_cast<void>(invocation.decimal("tolerance"));  // Finds a bad value before the work.
    const bool confirms = invocation.has("confirm") || invocation.has("rtl-source");
    invocation.needs("tolerance", "--confirm", confirms);
    const bool synthesizes =
        invocation.has("area") || invocation.has("place") || invocation.has("liberty");
    invocation.needs("area-seconds", "--area", synthesizes);
    invocation.needs("area-memory", "--area", synthesizes);
    const std::unique_ptr<OutputFile> csv = invocation.output("csv");
    const std::unique_ptr<OutputFile> html = invocation.output("html");
    const std::string title = fmt::format("sweep of {}", fmt::join(invocation.operands, ", "));
    const ResultsFolder folder = results_folder(invocation, title);

    exploration.run_on_models(folder);
    if (synthesizes && !interrupted()) {
        exploration.add_area();
    }
    apply_limits(exploration.sweep);
    mark_pareto_front(exploration.sweep);
    rank_by_time(exploration.sweep);
    if (confirms && !interrupted()) {
        exploration.confirm(folder);
    }

    result.verdict = interruption().value_or(judge_sweep(exploration.sweep));
    result.checks = exploration.checks;
    result.extra["points"] = sweep_json(exploration.sweep);
    if (csv) {
        csv->write(sweep_csv(exploration.sweep));
        csv->commit();
    }
    if (html) {
        HtmlPage page{fmt::format("Sweep of {} on {}", fmt::join(invocation.operands, ", "),
                                  invocation.board().name)};
        page.origin.board += ", but for what is varied";
        page.verdict(page_verdict(result, true));
        add_sweep(page, exploration.sweep);
        page.write_to(*html);
    }
    fmt::print("{}", sweep_text(exploration.sweep));
}

}  // namespace

Command sweep_command() {
    return {
        .name = "sweep",
        .operands = "ELF|SCHEME... [-- ARGS]",
        .summary = "Explore parameters: cycles, area and the Pareto front, confirmed on RTL",
        .example =
            "pqvp sweep kummer --vary hecc.width=34,68,136 --vary hecc.multipliers=1,2 --confirm",
        .shared_options = {"board", "set", "load", "impl", "timing", "max-cycles", "rtl-source",
                           "place", "liberty", "area-seconds", "area-memory", "jobs", "slurm",
                           "resume", "out", "html"},
        .own_options = {{"vary", "BLOCK.PARAM=A,B,...",
                         "The values to try, also of impl and accelerators; may be repeated"},
                        {"firmware", "ELF", "Your own build of the scheme, around the harness"},
                        {"count", "N",
                         "The first N records of a scheme, or an ELF with the seeds 1 to N"},
                        {"region", "REGION,...", "Count the cycles of these regions alone"},
                        {"limit", "NAME=MOST",
                         "A budget, such as luts=20000 or decaps=50000; may be repeated"},
                        {"area", "", "Synthesize each point with Yosys"},
                        {"confirm", "", "Run the front with RTL, and show the models' error"},
                        {"tolerance", "PERCENT",
                         "Fail if that error is greater (default: the board's, or 1)"},
                        {"csv", "FILE", "Write the points as CSV"}},
        .verifies = true,
        .run = sweep};
}

}  // namespace pqvp::cli
