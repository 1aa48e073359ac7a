#include "platform/cli/agreement.h"

#include <fmt/format.h>

#include <cmath>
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
    explicit ConsoleLines(const RecordedRun& run)
        : file_{fmt::format("/proc/self/fd/{}", run.console.get())} {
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

Difference compare_cycles(const Comparison& comparison, std::optional<double> tolerance,
                          Checks& checks) {
    std::vector<TimingRow> rows{comparison.total};
    if (tolerance) {
        rows.insert(rows.end(), comparison.regions.begin(), comparison.regions.end());
        std::ranges::copy_if(comparison.blocks, std::back_inserter(rows), &TimingRow::has_model);
    }
    const double allowed = tolerance.value_or(default_tolerance);
    for (const TimingRow& row : rows) {
        checks.add({"cycle count", reference, 1});
        if (std::abs(row.percent()) > allowed) {
            return fmt::format(
                "{}: {} cycles on TLM and {} with RTL differ by {:.3g}%, more than the --tolerance "
                "of {}%",
                row.name, with_commas(row.tlm), with_commas(row.rtl), std::abs(row.percent()),
                allowed);
        }
    }
    return std::nullopt;
}

}  // namespace

void check_agreement(const PairedRuns& runs, const Comparison& comparison,
                     std::optional<double> tolerance, RunResult& result) {
    for (const Difference& difference :
         {compare_statuses(runs, result.checks), compare_paths(comparison, result.checks),
          compare_consoles(runs, result.checks),
          compare_cycles(comparison, tolerance, result.checks)}) {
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
