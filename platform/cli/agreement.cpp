#include "platform/cli/agreement.h"

#include <fmt/format.h>

#include <fstream>

#include "base/error.h"
#include "platform/formats/report/table.h"

namespace pqvp::cli {
namespace {

using namespace platform;
using Difference = std::optional<std::string>;

constexpr const char* reference = "the TLM run";

Difference compare_statuses(const PairedRuns& runs, Checks& checks) {
    const int tlm = runs.tlm.result.verdict.firmware_status.value_or(0);
    const int rtl = runs.rtl->result.verdict.firmware_status.value_or(0);
    checks.add({"exit code", reference, 1});
    return tlm == rtl
               ? Difference{}
               : fmt::format("the firmware exits with status {} on TLM, but {} with RTL", tlm, rtl);
}

class ConsoleLines {
public:
    explicit ConsoleLines(const RecordedRun& run) : file_{run.console.path()} {
        if (!file_) {
            throw InputError{"cannot read the copy of the console"};
        }
    }

    /// With its newline, if it has one. Empty at the end.
    std::string next() {
        std::string line;
        return std::getline(file_, line).good() ? line + '\n' : line;
    }

private:
    std::ifstream file_;
};

Difference compare_consoles(const PairedRuns& runs, Checks& checks) {
    ConsoleLines tlm{runs.tlm};
    ConsoleLines rtl{*runs.rtl};
    for (std::uint64_t number = 1;; ++number) {
        const std::string expected = tlm.next();
        const std::string actual = rtl.next();
        if (expected.empty() && actual.empty()) {
            return std::nullopt;
        }
        checks.add({"console line", reference, 1});
        if (expected != actual) {
            constexpr std::size_t shown = 200;
            return fmt::format("line {} of the console is {:?} on TLM, but {:?} with RTL", number,
                               expected.substr(0, shown), actual.substr(0, shown));
        }
    }
}

Difference compare_paths(const Comparison& comparison, Checks& checks) {
    checks.add({"firmware event", reference, comparison.events_in_step});
    return comparison.divergence ? "the runs diverge: " + *comparison.divergence : Difference{};
}

Difference compare_cycles(const Comparison& comparison, const Tolerances& tolerances,
                          Checks& checks) {
    std::vector<std::pair<const TimingRow*, Tolerance>> rows;
    for (const TimingRow& region : comparison.regions) {
        rows.emplace_back(&region, tolerances.of_span(region.used));
    }
    for (const TimingRow& block : comparison.blocks) {
        if (block.has_model) {
            rows.emplace_back(&block, tolerances.of_instance(block.name));
        }
    }
    std::erase_if(rows, [](const auto& row) { return !row.second.is_for_parts; });
    rows.emplace(rows.begin(), &comparison.total, tolerances.of_span(comparison.total.used));

    for (const auto& [row, tolerance] : rows) {
        checks.add({"cycle count", reference, 1});
        if (const Difference excess = tolerance.excess_of(*row)) {
            return fmt::format("{}: {} cycles on TLM and {} with RTL {}", row->name,
                               with_commas(row->tlm), with_commas(row->rtl), *excess);
        }
    }
    return std::nullopt;
}

/// With the place in the firmware, and a waveform.
std::string report_traffic(PairedRuns& runs, const TrafficDifference& difference,
                           RunResult& result) {
    boost::json::object report{{"block", difference.block}, {"cycle", difference.cycle}};
    for (const char* key : {"register", "pc", "function", "file", "line", "waveform"}) {
        report[key] = nullptr;
    }
    if (!difference.register_name.empty()) {
        report["register"] = difference.register_name;
    }
    const std::string evidence = runs.revisit(difference, report);
    result.extra["difference"] = std::move(report);
    result.blocks[difference.block].mismatches = 1;
    return difference.to_string() + evidence;
}

/// What has ended the run with RTL may be the late effect of a difference.
void explain_early_end(PairedRuns& runs, const std::optional<TrafficDifference>& difference,
                       RunResult& result) {
    const Verdict end = result.verdict;
    const std::string cause =
        runs.rtl_is_overdue
            ? fmt::format("the run with RTL was stopped after {} cycles; that on TLM ends after {}",
                          with_commas(*result.cycles), with_commas(*runs.tlm.result.cycles))
            : end.message;
    const bool is_stuck = runs.rtl_is_overdue || end.status == Status::crash;
    if (difference && (is_stuck || (end.status == Status::fail && !difference->is_at_the_end))) {
        result.verdict = {
            Status::fail,
            fmt::format("{}\nLater: {}", report_traffic(runs, *difference, result), cause)};
    } else if (runs.rtl_is_overdue) {
        result.verdict = {Status::fail, fmt::format("{}\n{}", cause, end.message)};
    }
}

}  // namespace

void check_agreement(PairedRuns& runs, const Comparison& comparison,
                     const TrafficComparison& traffic, RunResult& result) {
    const std::optional<TrafficDifference>& first = traffic.first_difference;
    if (!runs.rtl->reached_its_end()) {
        return explain_early_end(runs, first, result);
    }
    result.checks.add(traffic.checks);
    for (const Difference& difference :
         {first ? report_traffic(runs, *first, result) : Difference{},
          compare_statuses(runs, result.checks), compare_paths(comparison, result.checks),
          compare_consoles(runs, result.checks),
          compare_cycles(comparison, *runs.tolerances, result.checks)}) {
        if (difference) {
            // A status of the firmware's would become ours, and could be taken for an expected one.
            const bool passed = result.verdict.passed();
            result.verdict = {Status::fail, *difference,
                              passed ? result.verdict.firmware_status : std::nullopt};
            return;
        }
    }
}

}  // namespace pqvp::cli
