#include "platform/cli/rig_run.h"

#include <fmt/format.h>

#include <utility>

#include "base/interruption.h"
#include "platform/formats/report/progress.h"
#include "platform/formats/report/table.h"
#include "platform/soc/accelerator_site.h"

namespace pqvp::cli {
namespace {

using platform::with_commas;

platform::BlockResult block_result(const cosim::Auditor& auditor) {
    const cosim::Auditor::Totals& totals = auditor.totals();
    platform::BlockResult block{.operations = totals.operations,
                                .checked = totals.checked,
                                .mismatches = totals.mismatches,
                                .tlm_cycles = totals.busy};
    if (auditor.setup().rtl) {
        block.impl = "rtl";
        block.rtl_cycles = std::exchange(block.tlm_cycles, std::nullopt);
        if (auditor.setup().type->make_model) {
            block.tlm_cycles = auditor.predicted_cycles();
        }
    }
    return block;
}

}  // namespace

platform::RunResult run_on_rig(const RigRun& run) {
    const std::string& name = run.setup.name();
    cosim::BlockRig rig{run.setup, run.save_replay, run.wave};
    const cosim::Auditor& auditor = rig.auditor();

    for (platform::Progress progress{name}; !auditor.failure() && !interrupted();) {
        const std::optional<cosim::Request> request = run.next(rig.last_operation());
        if (!request) {
            break;
        }
        rig.run(*request);
        progress.update(auditor.totals().operations,
                        std::max(run.total, auditor.totals().operations));
    }
    const auto port_fault = run.stresses_port && !auditor.failure() && !interrupted()
                                ? rig.stress_port(run.setup.seed)
                                : std::nullopt;
    const std::optional<std::string> final_fault = rig.finish();

    platform::RunResult result{.verdict = interruption().value_or(Verdict{}),
                               .blocks = {{name, block_result(auditor)}}};
    if (auditor.failure() && !interrupted()) {
        result.verdict = {Status::fail, *auditor.failure()};
    } else if (port_fault) {
        result.verdict = {Status::fail, fmt::format("{} (RTL), {}", name, *port_fault)};
    } else if (final_fault && !interrupted()) {
        result.verdict = {Status::fail, *final_fault};
    }
    const cosim::Auditor::Totals& totals = auditor.totals();
    result.checks.add(platform::golden_operations(totals.checked));
    if (run.setup.rtl) {
        result.checks.add(platform::rtl_operations(run.setup, true, totals.operations));
    }
    return result;
}

void print_if_passed(const platform::RunResult& result) {
    if (!result.verdict.passed()) {
        return;
    }
    const auto& [name, block] = *result.blocks.begin();
    std::vector<std::string> cycles;
    for (const auto& [count, place] :
         {std::pair{block.tlm_cycles, "model"}, {block.rtl_cycles, "RTL"}}) {
        if (count) {
            cycles.push_back(fmt::format("{} on the {}", with_commas(*count), place));
        }
    }
    fmt::print("{}: {} operations {}; busy cycles: {}\n", name, with_commas(*block.operations),
               block.checked > 0 ? "agree with the golden reference"
                                 : "keep to the protocol, and the block has no checker",
               fmt::join(cycles, ", "));
}

}  // namespace pqvp::cli
