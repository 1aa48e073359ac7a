#include "platform/soc/hardware.h"

#include "cosim/blocks/cpu/rtl_cpu.h"
#include "cosim/blocks/registry.h"
#include "cosim/blocks/system/rtl_bus.h"
#include "cosim/blocks/system/rtl_dma.h"
#include "cosim/blocks/system/rtl_peripherals.h"
#include "cosim/blocks/system/rtl_ram.h"
#include "cosim/blocks/system/rtl_soc.h"
#include "cosim/blocks/system/rtl_target.h"
#include "models/clint/clint.h"
#include "models/finisher/finisher.h"
#include "models/plic/plic.h"
#include "models/ram/ram.h"
#include "models/trng/trng.h"
#include "models/uart/uart.h"

namespace pqvp::platform {

Hardware::Hardware(const sc_core::sc_module_name& name, const Board& board,
                   const RunOptions& options)
    : sc_module{name},
      address_map{board},
      clock{"clock", board.clock_hz},
      console{options.console_input, options.console_output, options.console_input_copy,
              options.console_output_copy},
      rtl_run{options.seed, options.wave},
      cpu{"cpu",
          clock,
          data_port,
          control,
          {.engine = options.engine,
           .quantum = options.quantum,
           .max_cycles = options.max_cycles,
           .memories = address_map.memories(),
           .parameters = board.block("cpu"),
           .direct_registers = true}},
      board_{board},
      options_{options} {
    console.is_idle = [this] { return cpu.hart().asleep && clock.agenda().empty(); };
    add_cpu();
    add_bus();
    add_memories();
    if (options_.rtl_all) {
        add_rtl_soc();
    } else {
        add_plic();
        add_clint();
        add_uart();
        add_finisher();
    }
    add_trng();
    add_accelerators();
    add_dma();
}

/// A part may refer to one that was made before it.
Hardware::~Hardware() {
    while (!parts_.empty()) {
        parts_.pop_back();
    }
}

TrafficCounters Hardware::traffic() const {
    if (rtl_soc_ != nullptr) {
        return {rtl_soc_->device_accesses(), rtl_soc_->device_cycles(), data_port.contended_cycles};
    }
    return {tap.count(), tap.cycles(), data_port.contended_cycles};
}

void Hardware::add_cpu() {
    cpu.socket.bind(tap.from_initiator);
    if (options_.rtl.contains("cpu")) {
        cpu.replace_core([this](models::Machine& machine) {
            return cosim::make_rtl_cpu(machine, options_.rtl_sources, rtl_run);
        });
    }
}

cosim::RtlContext Hardware::rtl_context() {
    return {clock.agenda(), control, rtl_run, options_.rtl_sources, options_.check};
}

models::AddressRange Hardware::rom_range() const {
    return board_.has("rom") ? models::AddressRange{address_map.of("rom")} : models::AddressRange{};
}

/// Under --rtl all, this bus and the memories on it serve only the loader and the debugger.
void Hardware::add_bus() {
    models::Bus& bus = is_rtl("bus") && !options_.rtl_all
                           ? make<cosim::RtlBus>("bus", clock, board_.block("bus"), rtl_context(),
                                                 address_map.memories())
                           : make<models::Bus>("bus", clock, board_.block("bus"));
    tap.to_bus.bind(bus.socket);
    bus_socket_ = &bus.socket;
    map_ = [&bus](const Window& window, models::TargetSocket& socket) {
        bus.map(window.base, window.size, socket);
    };
}

void Hardware::add_memories() {
    using Access = models::Ram::Access;
    for (const auto& [block, access] :
         {std::pair{"ram", Access::read_write}, {"rom", Access::read_only}}) {
        if (board_.has(block)) {
            const auto& storage =
                memories.try_emplace(block, address_map.of(block).size).first->second;
            models::Ram& memory =
                is_rtl(block) && !options_.rtl_all
                    ? make<cosim::RtlRam>(block, clock, rtl_context(), storage.bytes())
                    : make<models::Ram>(block, storage.bytes(), access);
            connect(block, memory.socket);
        }
    }
}

void Hardware::add_plic() {
    const auto wire = [this](models::Target& target, auto& plic) {
        connect("plic", target.socket);
        plic.irq.connect(cpu.interrupt_input(models::Interrupt::external));
        plic_input_ = [&plic](unsigned source) { return plic.input(source); };
    };
    if (is_rtl("plic")) {
        auto& rtl = make<cosim::RtlTarget<cosim::RtlPlic>>("plic", clock, rtl_context());
        wire(rtl, rtl.device);
    } else {
        auto& model = make<models::Plic>("plic", clock);
        wire(model, model);
    }
}

void Hardware::add_clint() {
    const auto wire = [this](models::Target& target, auto& clint) {
        connect("clint", target.socket);
        clint.software_irq.connect(cpu.interrupt_input(models::Interrupt::software));
        clint.timer_irq.connect(cpu.interrupt_input(models::Interrupt::timer));
        cpu.hooks().time = [&clint](Cycle now) { return clint.mtime(now); };
    };
    const Parameters& parameters = board_.block("clint");
    if (is_rtl("clint")) {
        auto& rtl =
            make<cosim::RtlTarget<cosim::RtlClint>>("clint", clock, rtl_context(), parameters);
        wire(rtl, rtl.device);
    } else {
        auto& model = make<models::Clint>("clint", clock, parameters);
        wire(model, model);
    }
}

void Hardware::add_uart() {
    if (is_rtl("uart")) {
        auto& rtl = make<cosim::RtlTarget<cosim::RtlUart>>("uart", clock, rtl_context(), console);
        connect("uart", rtl.socket, &rtl.device.irq);
    } else {
        auto& model = make<models::Uart>("uart", clock, console);
        connect("uart", model.socket, &model.irq);
    }
}

void Hardware::add_trng() {
    if (!board_.has("trng")) {
        return;
    }
    const models::Noise noise{options_.seed, board_.block("trng")};
    if (is_rtl("trng")) {
        auto& rtl = make<cosim::RtlTarget<cosim::RtlTrng>>("trng", clock, rtl_context(), noise);
        connect("trng", rtl.socket, &rtl.device.irq);
        if (rtl_soc_ != nullptr) {
            rtl_soc_->connect(address_map.of("trng"), rtl.device);
        }
    } else {
        auto& model = make<models::Trng>("trng", clock, noise);
        connect("trng", model.socket, &model.irq);
    }
}

void Hardware::add_finisher() {
    connect("finisher", make<models::Finisher>("finisher", clock, control).socket);
}

void Hardware::add_accelerators() {
    for (const cosim::BlockType& type : cosim::accelerators()) {
        if (board_.has(type.name)) {
            AcceleratorSite& site =
                accelerators
                    .try_emplace(type.name, type, board_.block(type.name), options_, control)
                    .first->second;
            auto& slot = make<models::Slot>(type.name, clock, site.make_core(rtl_run));
            slot.observe(site.monitor());
            connect(type.name, slot.socket, &slot.irq);
            slots[type.name] = &slot;
            if (rtl_soc_ != nullptr) {
                rtl_soc_->connect(address_map.of(type.name), slot);
            }
        }
    }
}

void Hardware::add_dma() {
    const auto attach_slots = [this](auto& engine) {
        for (const auto& [block, slot] : slots) {
            engine.attach(models::DmaEndpoint{address_map.of(block).base}.slot(), slot->link);
        }
    };
    const auto reach_memory = [this](models::DmaMemorySocket& memory) {
        memory.rom = rom_range();
        memory.socket.bind(*bus_socket_);
    };
    const Window& ram = address_map.of("ram");
    const Parameters& parameters = board_.block("dma");

    if (rtl_soc_ != nullptr) {
        attach_slots(*rtl_soc_);
    } else if (is_rtl("dma")) {
        auto& memory = keep<models::DmaMemorySocket>(clock, data_port, ram);
        reach_memory(memory);
        auto& rtl = make<cosim::RtlTarget<cosim::RtlDma>>("dma", clock, rtl_context(), parameters,
                                                          memory, data_port);
        connect("dma", rtl.socket, &rtl.device.irq);
        attach_slots(rtl.device);
    } else {
        dma = &make<models::Dma>("dma", clock, data_port, parameters, ram.base, ram.size);
        dma->set_timing(options_.timing);
        reach_memory(dma->memory);
        connect("dma", dma->socket, &dma->irq);
        attach_slots(*dma);
    }
}

void Hardware::add_rtl_soc() {
    const cosim::SocSetup setup{
        .bus = board_.block("bus"),
        .dma = board_.block("dma"),
        .timer_divider = board_.block("clint").get("divider"),
        .ram = address_map.of("ram"),
        .ram_cells = memories.at("ram").bytes(),
        .rom = rom_range(),
        .rom_cells = board_.has("rom") ? memories.at("rom").bytes() : ByteView{},
        .console = console,
        .name_at = [this](std::uint32_t address) {
            const Window* window = address_map.at(address);
            return window != nullptr ? window->name_at(address) : "unmapped";
        }};
    cpu.replace_core([&](models::Machine& machine) {
        auto soc = std::make_unique<cosim::RtlSoc>(machine, rtl_context(), setup);
        rtl_soc_ = soc.get();
        return soc;
    });
    rtl_soc_->connect(address_map.of("finisher"), keep<cosim::FinisherPort>(control));
    plic_input_ = [this](unsigned source) { return rtl_soc_->interrupt_input(source); };
}

void Hardware::connect(std::string_view block, models::TargetSocket& socket,
                       models::InterruptLine* irq) {
    const Window& window = address_map.of(block);
    map_(window, socket);
    if (irq != nullptr) {
        irq->connect(plic_input_(window.layout->interrupt_source));
    }
}

}  // namespace pqvp::platform
