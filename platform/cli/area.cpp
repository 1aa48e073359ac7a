#include <fmt/format.h>

#include "base/interruption.h"
#include "base/names.h"
#include "platform/cli/batch_options.h"
#include "platform/cli/command.h"
#include "platform/formats/report/table.h"

namespace pqvp::cli {
namespace {

using namespace platform;

std::vector<Instance> blocks_to_synthesize(const Invocation& invocation, const Board& board) {
    std::vector<Instance> blocks;
    for (const std::string& name : invocation.operands) {
        if (lower_case(name) == "all") {
            std::ranges::copy_if(board.instances, std::back_inserter(blocks),
                                 &Instance::has_rtl_folder);
        } else if (!blocks.emplace_back(board.instance(name)).has_rtl_folder()) {
            throw InputError{"{} has no RTL{}", name,
                             blocks.back().has_rtl() ? " that pqvp can synthesize" : ""};
        }
    }
    std::ranges::for_each(blocks, &Instance::check_parameters);
    return blocks;
}

void area(const Invocation& invocation, RunResult& result) {
    const Board board = invocation.board();
    const std::vector<Instance> blocks = blocks_to_synthesize(invocation, board);
    const SynthesisOptions options = synthesis_options(invocation, board);
    for (const auto& [name, folder] : options.rtl_sources) {
        invocation.needs("rtl-source", name + " among the blocks",
                         std::ranges::count(blocks, name, &Instance::name) != 0);
    }
    const std::vector<Synthesis> results = synthesize(blocks, options);

    Table::Row heading{"block"};
    std::ranges::transform(area_figures, std::back_inserter(heading), &AreaFigure::heading);
    Table table{heading};
    boost::json::object& entries = result.extra["area"].emplace_object();
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const auto& [found, problem] = results[i];
        entries[blocks[i].name] = found ? found->to_json() : nullptr;
        if (!found) {
            result.verdict = interruption().value_or(Verdict{Status::error, problem});
            continue;
        }
        Table::Row row{blocks[i].name};
        for (const AreaFigure& figure : area_figures) {
            row.push_back(with_commas(*found.*figure.value));
        }
        table.add(row);
    }
    fmt::print("{}", table.rows().empty() ? "" : table.to_string());
}

}  // namespace

Command area_command() {
    return {
        .name = "area",
        .operands = "BLOCK...",
        .summary = "Synthesize blocks, or all, with Yosys: LUTs, flip-flops, DSPs, RAMs and depth",
        .example = "pqvp area ntt --set ntt.butterflies=2",
        .shared_options = {"board", "set", "rtl-source", "jobs", "area-seconds", "area-memory"},
        .run = area};
}

}  // namespace pqvp::cli
