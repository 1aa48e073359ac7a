#include <fmt/format.h>

#include <boost/json.hpp>

#include "platform/cli/command.h"
#include "platform/formats/report/table.h"
#include "platform/formats/vectors/registry.h"
#include "platform/soc/board_export.h"
#include "platform/soc/device_tree.h"

namespace pqvp::cli {
namespace {

using namespace platform;
namespace json = boost::json;

/// Large numbers here are addresses and sizes.
std::string to_text(std::uint64_t value) {
    return value > 0xffff ? fmt::format("{:#x}", value) : std::to_string(value);
}

json::object list_boards() {
    json::object boards;
    Table table{{"board", "clock", ""}};
    for (const Board& board : built_in_boards()) {
        table.add({board.name, fmt::format("{} MHz", static_cast<double>(board.clock_hz) / 1e6),
                   board.description});
        boards[board.name] = {{"clock_hz", board.clock_hz}, {"description", board.description}};
    }
    fmt::print("{}\n", table.to_string());
    return boards;
}

json::object list_blocks(const Board& board) {
    json::object blocks;
    Table table{{"block of " + board.name, "value", "range", ""}};
    for (const Instance& instance : board.instances) {
        const PartType& type = *instance.type;
        table.add(
            {instance.name, "", "",
             type.description + (type.layout != nullptr
                                     ? fmt::format(", at {:#010x}", instance.window().value().base)
                                     : "")});
        json::object& values = blocks[instance.name].emplace_object();
        for (const auto& [key, text] : instance.texts()) {
            table.add({"  " + key, "", "", "  " + text});
            values[key] = text;
        }
        for (const Parameter& parameter : instance.settings) {
            if (values.contains(parameter.name)) {
                continue;
            }
            table.add({"  " + parameter.name, to_text(parameter.value),
                       fmt::format("{}..{}", to_text(parameter.min), to_text(parameter.max)),
                       "  " + parameter.description +
                           (parameter.power_of_two ? " (a power of two)" : "")});
            values[parameter.name] = parameter.value;
        }
    }
    fmt::print("{}", table.to_string());
    return blocks;
}

json::object list_schemes() {
    json::object schemes;
    Table table{{"scheme", "implementations", ""}};
    for (const golden::Scheme& scheme : cosim::all_schemes()) {
        const std::vector<std::string>& names = scheme.implementations;
        table.add({scheme.name, fmt::to_string(fmt::join(names, " ")), scheme.description});
        schemes[scheme.name] = {{"family", scheme.family},
                                {"description", scheme.description},
                                {"implementations", json::array(names.begin(), names.end())}};
    }
    fmt::print("\n{}", table.to_string());
    return schemes;
}

void list(const Invocation& invocation, RunResult& result) {
    const Board board = invocation.board();
    bool has_written = false;
    for (const auto& [option, translate] : {std::pair{"header", &to_c_header},
                                            {"linker-script", &to_linker_script},
                                            {"svd", &to_svd},
                                            {"device-tree", &DeviceTree::of}}) {
        if (const auto file = invocation.output(option)) {
            file->write(translate(board));
            file->commit();
            has_written = true;
        }
    }
    if (has_written && !invocation.has("json")) {
        return;
    }
    result.extra["boards"] = list_boards();
    result.extra["parameters"] = list_blocks(board);
    result.extra["schemes"] = list_schemes();
}

}  // namespace

Command list_command() {
    return {
        .name = "list",
        .summary = "Show the boards, the blocks with their parameters, and the schemes",
        .example = "pqvp list --board my_board.toml",
        .shared_options = {"board", "set"},
        .own_options = {{"header", "FILE", "Write the board's addresses and interrupts for C"},
                        {"linker-script", "FILE", "Write a linker script for its memories"},
                        {"svd", "FILE", "Write its registers as CMSIS-SVD, for a debugger"},
                        {"device-tree", "FILE", "Write the device tree that firmware finds at a1"}},
        .run = list};
}

}  // namespace pqvp::cli
