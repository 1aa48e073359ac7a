// The hart, its interconnect and its memories.

#include "cosim/attach/description.h"
#include "cosim/blocks/cpu/rtl_cpu.h"
#include "cosim/blocks/system/rtl_bus.h"
#include "cosim/blocks/system/rtl_ram.h"
#include "cosim/blocks/user_core/user_core.h"
#include "models/common/storage.h"
#include "models/ram/ram.h"
#include "models/regs/trng_regs.h"
#include "platform/soc/device_tree.h"
#include "platform/soc/fabric.h"
#include "platform/soc/parts/parts.h"
#include "platform/soc/parts/rtl_top.h"

namespace pqvp::platform {
namespace {

void attach_user_core(Fabric& fabric, const cosim::RtlDescription& description) {
    if (fabric.options.rtl_all) {
        throw description.error_at(description.line,
                                   "--rtl all has pqvp's own core; name cpu and the other blocks");
    }
    std::vector<models::AddressRange> byte_devices;
    std::ranges::copy_if(
        fabric.address_map.windows(), std::back_inserter(byte_devices),
        [](const Window& window) { return window.instance->type->name == "uart"; });
    fabric.cpu->replace_core([&](models::Machine& machine) {
        auto core = cosim::make_user_core(machine, description, fabric.rtl_run, byte_devices);
        fabric.shows_instructions = core->has_rvfi();
        return core;
    });
}

std::uint32_t seed_address_of(const Fabric& fabric) {
    const Instance* source = fabric.board.seed_source();
    return source != nullptr ? fabric.address_map.of(source->name).base + regs::trng::offset::seed
                             : 0;
}

void build_cpu(Fabric& fabric, const Instance& instance) {
    const RunOptions& options = fabric.options;
    auto& cpu =
        fabric.make_module<models::Cpu>(instance, fabric.data_port, fabric.control,
                                        models::CpuConfig{.engine = options.engine,
                                                          .quantum = options.quantum,
                                                          .max_cycles = options.max_cycles,
                                                          .memories = fabric.address_map.memories(),
                                                          .parameters = instance.parameters(),
                                                          .core = instance.core,
                                                          .seed_address = seed_address_of(fabric)});
    fabric.cpu = &cpu;
    cpu.hooks().reset = std::bind_front(&ResetTree::perform, &fabric.reset);
    fabric.reset.connect(instance);
    cpu.software_irq.bind(fabric.wire("software"));
    cpu.timer_irq.bind(fabric.wire("timer"));
    cpu.external_irq.bind(fabric.wire("external"));
    if (instance.user_rtl && fabric.is_rtl(instance)) {
        attach_user_core(fabric, *instance.user_rtl);
    } else if (options.rtl_all) {
        fabric.once_all_are_built([&] { build_rtl_top(fabric); });
    } else if (fabric.is_rtl(instance)) {
        require_own_core_and_memories(fabric.board);
        cpu.replace_core([&](models::Machine& machine) {
            return cosim::make_rtl_cpu(machine, options.rtl_sources, fabric.rtl_run);
        });
    }
}

/// Under `--rtl all`, this bus and the memories on it serve only the loader and the debugger.
void build_bus(Fabric& fabric, const Instance& instance) {
    fabric.bus = fabric.is_rtl(instance) && !fabric.options.rtl_all
                     ? &fabric.make_module<cosim::RtlBus>(instance, instance.parameters(),
                                                          fabric.rtl_context(instance))
                     : &fabric.make_module<models::Bus>(instance, instance.parameters());
    fabric.bus->on_memory_write = fabric.data_port.on_dma_write;
    fabric.add_manager(fabric.cpu->socket);
    fabric.reset.connect(instance);
}

void build_memory(models::Ram::Access access, Fabric& fabric, const Instance& instance) {
    const std::span cells = fabric.cells[instance.name] =
        fabric.make<models::Storage>(fabric.address_map.of(instance.name).size).bytes();
    const Cycles wait_states = instance.settings.get("wait_states");
    const bool is_rtl = fabric.is_rtl(instance) && !fabric.options.rtl_all;
    models::Ram& memory =
        is_rtl ? fabric.make_module<cosim::RtlRam>(instance, fabric.rtl_context(instance), cells,
                                                   wait_states)
               : fabric.make_module<models::Ram>(instance, cells, access, wait_states);
    fabric.add_target(instance, memory.socket);
    fabric.reset.connect(instance);
}

PartType as_memory(PartType type, models::AddressRange place, models::Ram::Access access) {
    type.parameters = {{"wait_states", 0, 0, 1000, "Cycles that each access takes longer"}};
    type.placement = {{"base", place.base, 0, 0xffff'f000, "First address, a multiple of 4096"},
                      {"size", place.size, 0x1000, 0x8000'0000, "Bytes, a multiple of 4096"}};
    type.is_memory = true;
    type.is_read_only = access == models::Ram::Access::read_only;
    type.build = std::bind_front(build_memory, access);
    type.describe = [access](DeviceTree& tree) {
        tree.strings("compatible",
                     {access == models::Ram::Access::read_only ? "mtd-rom" : "mmio-sram"});
    };
    return type;
}

}  // namespace

PartType cpu_type() {
    return {.name = "cpu",
            .description = "RV32 hart with machine and user mode",
            .presence = PartType::Presence::unique,
            .rtl = PartType::Rtl::shaped,
            .parameters = listed(models::cpu_parameters()),
            .takes_user_rtl = true,
            .build = build_cpu};
}

PartType bus_type() {
    return {.name = "bus",
            .description = "AXI4-Lite interconnect",
            .presence = PartType::Presence::unique,
            .rtl = PartType::Rtl::shaped,
            .parameters = listed(models::Bus::default_parameters()),
            .build = build_bus};
}

PartType ram_type() {
    return as_memory({.name = "ram",
                      .description = "Memory for code and data",
                      .presence = PartType::Presence::essential,
                      .rtl = PartType::Rtl::fixed},
                     {0x8000'0000, 128 << 20}, models::Ram::Access::read_write);
}

PartType rom_type() {
    return as_memory({.name = "rom", .description = "Read-only memory"}, {0x2000'0000, 32 << 20},
                     models::Ram::Access::read_only);
}

}  // namespace pqvp::platform
