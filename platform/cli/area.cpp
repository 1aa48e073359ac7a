#include <fmt/format.h>

#include "base/interruption.h"
#include "base/names.h"
#include "cosim/blocks/registry.h"
#include "platform/cli/batch_options.h"
#include "platform/cli/command.h"
#include "platform/formats/report/table.h"
#include "platform/soc/catalog.h"

namespace pqvp::cli {
namespace {

using namespace platform;

std::vector<Parameters> blocks_to_synthesize(const Invocation& invocation, const Board& board) {
    const auto has_rtl = [](const Parameters& block) {
        return find_named(catalog(), "block", block.block()).has_rtl;
    };
    std::vector<Parameters> blocks;
    for (const std::string& name : invocation.operands) {
        if (lower_case(name) == "all") {
            std::ranges::copy_if(board.blocks, std::back_inserter(blocks), has_rtl);
        } else if (!has_rtl(blocks.emplace_back(board.block(name)))) {
            throw InputError{"{} has no RTL", name};
        }
    }
    for (const Parameters& block : blocks) {
        for (const cosim::BlockType& type : cosim::accelerators()) {
            if (type.name == block.block() && type.make_model) {
                type.make_model(block);  // It explains a bad mix of parameters best.
            }
        }
    }
    return blocks;
}

void area(const Invocation& invocation, RunResult& result) {
    const Board board = invocation.board();
    const std::vector<Parameters> blocks = blocks_to_synthesize(invocation, board);
    const SynthesisOptions options = synthesis_options(invocation, board);
    for (const auto& [name, folder] : options.rtl_sources) {
        invocation.needs("rtl-source", name + " among the blocks",
                         std::ranges::count(blocks, name, &Parameters::block) != 0);
    }
    const std::vector<Synthesis> results = synthesize(blocks, options);

    Table::Row heading{"block"};
    std::ranges::transform(area_figures, std::back_inserter(heading), &AreaFigure::heading);
    Table table{heading};
    boost::json::object& entries = result.extra["area"].emplace_object();
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const auto& [found, problem] = results[i];
        entries[blocks[i].block()] = found ? found->to_json() : nullptr;
        if (!found) {
            result.verdict = interruption().value_or(Verdict{Status::error, problem});
            continue;
        }
        Table::Row row{blocks[i].block()};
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
