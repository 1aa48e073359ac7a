#include "platform/soc/device_tree.h"

#include <fmt/core.h>
#include <libfdt.h>

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "platform/soc/board.h"

namespace pqvp::platform {
namespace {

constexpr std::size_t room_for_each_node = 512;

/// A board's ISA takes these two for granted.
std::string isa_string_of(const Board& board) {
    std::string isa = board.isa().to_string();
    return isa.insert(std::min(isa.find('_'), isa.size()), "_zicsr_zifencei");
}

void require_written(int fdt_status) {
    if (fdt_status < 0) {
        throw std::logic_error{fmt::format("the device tree: {}", fdt_strerror(fdt_status))};
    }
}

std::string node_name(std::string_view name, const models::AddressRange& window) {
    return fmt::format("{}@{:x}", name, window.base);
}

/// Addresses and sizes take two cells each, as on QEMU, for programs that assume so.
void set_cell_counts(DeviceTree& tree) {
    tree.cells("#address-cells", {2});
    tree.cells("#size-cells", {2});
}

void set_window(DeviceTree& tree, const models::AddressRange& window) {
    tree.cells("reg", {0, window.base, 0, static_cast<std::uint32_t>(window.size)});
}

}  // namespace

std::string DeviceTree::of(const Board& board) {
    return DeviceTree{board}.blob_;
}

DeviceTree::DeviceTree(const Board& board)
    : blob_(board.name.size() + room_for_each_node * board.instances.size(), '\0') {
    require_written(fdt_create(blob_.data(), static_cast<int>(blob_.size())));
    require_written(fdt_finish_reservemap(blob_.data()));
    begin_node("");
    set_cell_counts(*this);
    strings("compatible", {"pqvp,soc"});
    strings("model", {board.name});

    begin_node("chosen");
    strings("stdout-path", {"/soc/" + node_name("uart", board.instance("uart").window().value())});
    end_node();

    const models::AddressRange ram = board.instance("ram").window().value();
    begin_node(node_name("memory", ram));
    strings("device_type", {"memory"});
    set_window(*this, ram);
    end_node();

    add_hart(board);
    add_devices(board);
    end_node();
    require_written(fdt_finish(blob_.data()));
    blob_.resize(fdt_totalsize(blob_.data()));
}

void DeviceTree::add_hart(const Board& board) {
    begin_node("cpus");
    cells("#address-cells", {1});
    cells("#size-cells", {0});
    const std::uint64_t timebase = board.clock_hz / board.block("clint").get("divider");
    require_written(std::in_range<std::uint32_t>(timebase)
                        ? fdt_property_u32(blob_.data(), "timebase-frequency",
                                           static_cast<std::uint32_t>(timebase))
                        : fdt_property_u64(blob_.data(), "timebase-frequency", timebase));

    begin_node("cpu@0");
    strings("device_type", {"cpu"});
    strings("compatible", {"riscv"});
    cells("reg", {0});
    strings("riscv,isa", {isa_string_of(board)});

    begin_node("interrupt-controller");
    strings("compatible", {"riscv,cpu-intc"});
    flag("interrupt-controller");
    cells("#address-cells", {0});
    cells("#interrupt-cells", {1});
    cells("phandle", {hart_interrupts});
    end_node();

    end_node();
    end_node();
}

void DeviceTree::add_devices(const Board& board) {
    begin_node("soc");
    set_cell_counts(*this);
    strings("compatible", {"simple-bus"});
    flag("ranges");
    for (const Instance& instance : board.instances) {
        const std::optional<models::AddressRange> window = instance.window();
        if (!window || instance.name == "ram") {
            continue;
        }
        begin_node(node_name(instance.name, *window));
        if (instance.type->describe) {
            instance.type->describe(*this);
        } else {
            strings("compatible", {"pqvp," + instance.type->name});
        }
        if (instance.type->is_nonvolatile) {
            const models::AddressRange registers = instance.registers().value();
            cells("reg", {0, window->base, 0, static_cast<std::uint32_t>(window->size), 0,
                          registers.base, 0, static_cast<std::uint32_t>(registers.size)});
        } else {
            set_window(*this, *window);
        }
        if (instance.irq() != 0) {
            cells("interrupts", {instance.irq()});
            cells("interrupt-parent", {plic});
        }
        end_node();
    }
    end_node();
}

void DeviceTree::cells(const char* name, std::initializer_list<std::uint32_t> values) {
    std::vector<fdt32_t> words;
    for (const std::uint32_t value : values) {
        words.push_back(cpu_to_fdt32(value));
    }
    require_written(fdt_property(blob_.data(), name, words.data(),
                                 static_cast<int>(words.size() * sizeof(fdt32_t))));
}

void DeviceTree::strings(const char* name, std::initializer_list<std::string_view> values) {
    std::string text;
    for (const std::string_view value : values) {
        text.append(value).push_back('\0');
    }
    property(name, text);
}

void DeviceTree::begin_node(const std::string& name) {
    require_written(fdt_begin_node(blob_.data(), name.c_str()));
}

void DeviceTree::end_node() {
    require_written(fdt_end_node(blob_.data()));
}

void DeviceTree::property(const char* name, std::string_view value) {
    require_written(fdt_property(blob_.data(), name, value.data(), static_cast<int>(value.size())));
}

}  // namespace pqvp::platform
