#include "platform/debug/gdb/monitor.h"

#include <sstream>

#include "base/error.h"
#include "platform/formats/report/table.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {
namespace {

constexpr const char* monitor_help =
    "monitor cycles      the cycles and instructions since reset, and those of the regions\n"
    "monitor map         the blocks and their addresses\n"
    "monitor regs BLOCK  a block's registers, field by field\n";

std::string show_cycles(const Soc& soc) {
    const RunResult result = soc.result();
    std::string text =
        fmt::format("{} cycles, {} instructions\n", *result.cycles, *result.instructions);
    for (const auto& [name, region] : result.regions) {
        text += fmt::format("{}: {} times, {} to {} cycles\n", name, region.count, region.min,
                            region.max);
    }
    return text;
}

std::string show_map(const AddressMap& map) {
    std::string text;
    for (const Window& window : map.windows()) {
        text += window.to_string() + '\n';
    }
    return text;
}

std::string show_registers(Soc& soc, const Window& window) {
    if (window.layout == nullptr) {
        throw InputError{"{} has no registers", window.name};
    }
    Table table;
    for (const regs::Register& known : window.layout->registers) {
        for (std::uint32_t index = 0; index < known.count; ++index) {
            const std::uint32_t offset = known.offset + index * known.stride;
            Bytes bytes(std::min(known.stride, 4U));
            if (known.access != regs::Access::write && soc.read(window.base + offset, bytes)) {
                const auto value = static_cast<std::uint32_t>(load_little_endian(bytes));
                table.add({known.name_at(offset), fmt::format("{:#010x}", value),
                           ' ' + known.describe(value)});
            }
        }
    }
    return table.to_string();
}

}  // namespace

std::string monitor_command(Soc& soc, const std::string& line) {
    std::string command;
    std::string block;
    std::istringstream{line} >> command >> block;
    const AddressMap& map = soc.address_map();
    try {
        if (command == "cycles") {
            return show_cycles(soc);
        }
        if (command == "map") {
            return show_map(map);
        }
        return command == "regs" ? show_registers(soc, map.of(block)) : monitor_help;
    } catch (const InputError& error) {
        return fmt::format("{}\n", error.what());
    }
}

}  // namespace pqvp::platform
