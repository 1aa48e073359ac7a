// The accelerators, and the DMA engines that feed them.

#include "cosim/blocks/system/rtl_dma.h"
#include "cosim/blocks/system/rtl_target.h"
#include "platform/soc/fabric.h"
#include "platform/soc/parts/parts.h"
#include "platform/soc/parts/rtl_top.h"

namespace pqvp::platform {
namespace {

void build_accelerator(Fabric& fabric, const Instance& instance) {
    AcceleratorSite& site =
        fabric.accelerators.try_emplace(instance.name, instance, fabric.options, fabric.control)
            .first->second;
    auto& slot = fabric.make_module<models::Slot>(instance, site.make_core(fabric.rtl_run));
    site.occupy(slot);
    fabric.add_target(instance, slot.socket);
    fabric.add_interrupt(instance, slot.irq);
    add_to_rtl_top(fabric, instance, slot);
}

/// The streams of all accelerators go to the instance `dma`. A further engine only copies memory.
void build_dma(Fabric& fabric, const Instance& instance) {
    const auto connect = [&](auto& engine, models::DmaMemorySocket& memory) {
        memory.rom = rom_window(fabric.board);
        fabric.add_manager(memory.socket);
        if (instance.name == "dma") {
            fabric.once_all_are_built([&] { attach_streams(fabric, engine); });
        }
    };
    const Window& ram = fabric.address_map.of("ram");
    if (fabric.is_rtl(instance)) {
        auto& memory = fabric.make<models::DmaMemorySocket>(fabric.clock, fabric.data_port, ram);
        memory.rom = rom_window(fabric.board);
        auto& rtl = fabric.make_module<cosim::RtlTarget<cosim::RtlDma>>(
            instance, fabric.rtl_context(instance), instance.parameters(), memory,
            fabric.data_port);
        connect(rtl.device, memory);
        fabric.add_target(instance, rtl.socket);
        fabric.add_interrupt(instance, fabric.port_for(rtl.device.irq));
    } else {
        auto& model = fabric.make_module<models::Dma>(instance, fabric.data_port,
                                                      instance.parameters(), ram.base, ram.size);
        model.set_timing(fabric.options.timing);
        connect(model, model.memory);
        fabric.add_target(instance, model.socket);
        fabric.add_interrupt(instance, model.irq);
        fabric.dma = instance.name == "dma" ? &model : fabric.dma;
    }
}

}  // namespace

PartType dma_type() {
    return {.name = "dma",
            .description = "DMA engine for memory and the accelerators' streams",
            .presence = PartType::Presence::essential,
            .rtl = PartType::Rtl::shaped,
            .parameters = listed(models::dma_parameters()),
            .placement = placement_of(regs::dma::layout),
            .window_size = models::Dma::window_size,
            .layout = &regs::dma::layout,
            .build = build_dma};
}

PartType accelerator_type(const cosim::BlockType& block) {
    return {.name = block.name,
            .description = block.description,
            .rtl = PartType::Rtl::shaped,
            .parameters = block.parameters,
            .placement = placement_of(*block.layout),
            .window_size = models::Slot::window_size,
            .layout = block.layout,
            .accelerator = &block,
            .build = build_accelerator};
}

}  // namespace pqvp::platform
