#include <fmt/format.h>

#include <cmath>

#include "cosim/golden/common/scheme.h"
#include "platform/cli/command.h"
#include "platform/cli/paired_runs.h"
#include "platform/compare/report.h"

namespace pqvp::cli {
namespace {

using namespace platform;

/// The figures of the run with RTL, and beside them the cycles of the other.
RunResult merged(const RunResult& tlm, RunResult rtl) {
    rtl.tlm_cycles = tlm.cycles;
    rtl.rtl_cycles = rtl.cycles;
    for (auto& [name, block] : rtl.blocks) {
        if (const auto found = tlm.blocks.find(name); found != tlm.blocks.end()) {
            block.tlm_cycles = found->second.tlm_cycles;
        }
    }
    return rtl;
}

Verdict check_tolerance(const Comparison& comparison, double tolerance) {
    for (const auto& rows : {{comparison.total}, comparison.regions, comparison.blocks}) {
        for (const TimingRow& row : rows) {
            if (std::abs(row.percent()) > tolerance) {
                return {Status::fail,
                        fmt::format("{}: {} cycles on TLM and {} with RTL differ by {:.3g}%, more "
                                    "than the --tolerance of {}%",
                                    row.name, with_commas(row.tlm), with_commas(row.rtl),
                                    std::abs(row.percent()), tolerance)};
            }
        }
    }
    return {};
}

std::string title_of(const Workload& workload, const PairedRuns& runs, bool whole_soc) {
    const std::string swapped = whole_soc ? "the whole SoC"
                                : runs.swapped.empty()
                                    ? "nothing"
                                    : fmt::to_string(fmt::join(runs.swapped, ", "));
    return fmt::format("{} on {}, with {} as RTL", workload.name(), workload.board().name, swapped);
}

std::string what_was_checked(const Workload& workload, const RunResult& result) {
    std::uint64_t operations = 0;
    std::uint64_t checked = 0;
    for (const auto& [name, block] : result.blocks) {
        operations += block.operations.value_or(0);
        checked += block.checked.value_or(0);
    }
    std::string text =
        operations == 0 ? "The firmware uses no accelerator."
        : checked == operations
            ? fmt::format("All {} operations match the golden references.", with_commas(checked))
            : fmt::format("{} of {} operations match the golden references; the rest have none.",
                          with_commas(checked), with_commas(operations));
    if (const golden::Scheme* scheme = workload.scheme()) {
        text += scheme->official_digest.empty() ? " The result matches the golden reference."
                                                : " The result matches the official record.";
    }
    return text;
}

void print(const std::string& title, const Comparison& comparison, bool operations) {
    fmt::print("{}\n\n{}\n", title, cycles_table(comparison, operations).to_string());
    if (const Table causes = causes_table(comparison); !causes.rows().empty()) {
        fmt::print("{}\n", causes.to_string());
    }
    if (comparison.divergence) {
        fmt::print("The runs diverge: {}.\n", *comparison.divergence);
    }
}

void cosim(const Invocation& invocation, RunResult& result) {
    const Workload workload{invocation.operands[0], invocation};
    const RunOptions options = invocation.run_options(workload.board());
    const std::optional<double> tolerance = invocation.decimal("tolerance");
    const std::unique_ptr<OutputFile> html = invocation.output("html");

    PairedRuns runs = run_paired(workload, options, !invocation.has("rtl"));
    const std::string title = title_of(workload, runs, options.rtl_all);
    result = runs.rtl ? merged(runs.tlm, *runs.rtl) : runs.tlm;
    if (!runs.rtl) {
        result.tlm_cycles = result.cycles;
    }

    const Comparison comparison = compare(runs.tlm_log, runs.rtl_log);
    if (result.verdict.passed() && !runs.tlm.verdict.passed()) {
        result.verdict = {Status::fail,
                          "with RTL the firmware passes, but on TLM " + runs.tlm.verdict.message};
    }
    const bool checks_passed = result.verdict.passed();
    if (runs.rtl && (checks_passed || result.verdict.firmware_status)) {
        result.extra["timing"] = timing_json(comparison);
        print(title, comparison, invocation.has("operations"));
    }
    if (checks_passed) {
        fmt::print("{}\n", what_was_checked(workload, result));
        result.verdict = tolerance ? check_tolerance(comparison, *tolerance) : result.verdict;
        result.verdict.firmware_status = runs.rtl->verdict.firmware_status;
    }

    if (html) {
        HtmlPage page{runs.rtl ? title : workload.name()};
        page.verdict(result.verdict.passed()
                         ? Verdict{.message = what_was_checked(workload, result)}
                         : result.verdict);
        if (runs.rtl) {
            add_comparison(page, comparison, runs.tlm_log, runs.rtl_log);
        }
        html->write(page.to_string());
        html->commit();
    }
}

}  // namespace

Command cosim_command() {
    return {
        .name = "cosim",
        .operands = "ELF|SCHEME [-- ARGS]",
        .summary = "Run on the models and with RTL, check every operation, and compare the cycles",
        .example = "pqvp cosim lightsaber --tolerance 1 --html report.html",
        .shared_options = simulation_options({"impl", "html"}),
        .own_options = {{"tolerance", "PERCENT",
                         "Fail if the total, a region or a block differs by more"},
                        {"operations", "", "Give a row to each kind of operation too"},
                        {"firmware", "ELF", "Your own build of the scheme, around the harness"}},
        .run = cosim};
}

}  // namespace pqvp::cli
