// A user's RTL, from a table [NAME.rtl], as a part of the board.

#include "cosim/blocks/attached/attached_block.h"
#include "platform/soc/fabric.h"
#include "platform/soc/parts/parts.h"
#include "platform/soc/parts/rtl_top.h"

namespace pqvp::platform {
namespace {

cosim::ManagerLink& make_manager_link(Fabric& fabric, const Instance& instance) {
    std::vector<models::DmaRange> memories;
    for (const Window& window : fabric.address_map.windows()) {
        if (window.is_memory() && window.instance->type->is_memory) {
            memories.push_back({window});
        }
    }
    if (fabric.options.are_tapped_alone && fabric.tap_of(instance.name) != nullptr) {
        memories = {{{0, std::uint64_t{1} << 32}}};
    }
    auto& link = fabric.make<cosim::ManagerLink>(sc_core::sc_gen_unique_name("manager"),
                                                 fabric.clock, fabric.data_port, memories);
    fabric.add_manager(instance, link.to_memories.socket);
    fabric.add_manager(instance, link.to_others.socket);
    return link;
}

void check_fit(const Fabric& fabric, const Instance& instance, cosim::AttachedBlock& block) {
    const auto refuse = [&](std::string_view cause) {
        throw instance.user_rtl->error_at(instance.line, cause);
    };
    if (const bool needs_window = block.has_registers() || block.has_streams();
        needs_window != instance.window().has_value()) {
        refuse(needs_window ? "it needs a `base`"
                            : "it has no subordinate port to put at its `base`");
    }
    if (!instance.model.names_irq && instance.irq() == 0 &&
        std::ranges::count(block.interrupts(), 0U, &cosim::AttachedBlock::Interrupt::source) != 0) {
        refuse("its interrupt is not bound: give it an `irq`, or 0 for none");
    }
    if (block.has_managers() && fabric.options.rtl_all) {
        refuse("--rtl all cannot hold it: the RTL top has no port for another manager");
    }
    if (block.has_streams() && fabric.is_rtl(fabric.board.instance("dma"))) {
        refuse("its streams can join only the model of dma");
    }
}

}  // namespace

void build_user_rtl(Fabric& fabric, const Instance& instance) {
    auto core = std::make_unique<cosim::AttachedBlock>(
        *instance.user_rtl, fabric.rtl_context(instance), instance.irq(),
        [&]() -> cosim::ManagerLink& { return make_manager_link(fabric, instance); });
    cosim::AttachedBlock& block = *core;
    check_fit(fabric, instance, block);

    auto& slot = fabric.make_module<models::Slot>(instance, std::move(core));
    slot.link.block_alarm->set(block.next_edge());
    fabric.reset.connect_part(instance, slot);
    fabric.user_rtl[instance.name] = &block;
    if (instance.window()) {
        fabric.add_target(instance, slot.socket);
        add_to_rtl_top(fabric, instance, slot);
    } else {
        fabric.make<tlm_utils::simple_initiator_socket<Fabric>>(sc_core::sc_gen_unique_name("idle"))
            .bind(slot.socket);
    }
    fabric.add_interrupt(instance, slot.irq);
    for (auto& interrupt : block.interrupts()) {
        if (interrupt.source != 0) {
            fabric.port_for(interrupt.line).bind(fabric.plic_source(interrupt.source));
        }
    }
    if (block.has_streams()) {
        fabric.once_all_are_built([&] { join_dma(fabric, instance.name, slot); });
    }
}

const PartType& user_rtl_type() {
    static const PartType type{.name = "user_rtl",
                               .description = "Your RTL",
                               .placement = free_placement(),
                               .takes_user_rtl = true,
                               .build = build_user_rtl};
    return type;
}

}  // namespace pqvp::platform
