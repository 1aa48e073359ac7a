#include "platform/soc/hardware.h"

#include "cosim/blocks/registry.h"
#include "cosim/cpu/rtl_cpu.h"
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
      console{options.console_input, options.console_output, options.console_input_copy},
      waveform{options.wave ? std::make_unique<cosim::Waveform>(*options.wave, board.clock_hz)
                            : nullptr},
      cpu{"cpu",
          clock,
          data_port,
          control,
          {.engine = options.engine,
           .quantum = options.quantum,
           .max_cycles = options.max_cycles,
           .memories = address_map.memories(),
           .parameters = board.block("cpu")}},
      board_{board},
      options_{options} {
    console.is_idle = [this] { return cpu.hart().asleep && clock.agenda().empty(); };
    add_cpu();
    add_bus();
    add_memories();
    add_plic();
    add_clint();
    add_uart();
    add_trng();
    add_finisher();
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
    return {.device_accesses = tap.count(), .device_cycles = clock.cycles_in(tap.time())};
}

void Hardware::add_cpu() {
    cpu.socket.bind(tap.from_initiator);
    if (options_.rtl.contains("cpu")) {
        cpu.replace_core([this](models::Machine& machine) {
            return cosim::make_rtl_cpu(machine, options_.rtl_sources, waveform.get());
        });
    }
}

void Hardware::add_bus() {
    auto& bus = make<models::Bus>("bus", clock);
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
            connect(block, make<models::Ram>(block, storage.bytes(), access).socket);
        }
    }
}

void Hardware::add_plic() {
    auto& plic = make<models::Plic>("plic", clock);
    connect("plic", plic.socket);
    plic.irq.connect(cpu.interrupt_input(models::Interrupt::external));
    plic_input_ = [&plic](unsigned source) { return plic.input(source); };
}

void Hardware::add_clint() {
    auto& clint = make<models::Clint>("clint", clock, board_.block("clint"));
    connect("clint", clint.socket);
    clint.software_irq.connect(cpu.interrupt_input(models::Interrupt::software));
    clint.timer_irq.connect(cpu.interrupt_input(models::Interrupt::timer));
    cpu.hooks().time = [&clint](Cycle now) { return clint.mtime(now); };
}

void Hardware::add_uart() {
    auto& uart = make<models::Uart>("uart", clock, console);
    connect("uart", uart.socket, &uart.irq);
}

void Hardware::add_trng() {
    if (board_.has("trng")) {
        auto& trng =
            make<models::Trng>("trng", clock, models::Noise{options_.seed, board_.block("trng")});
        connect("trng", trng.socket, &trng.irq);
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
            auto& slot = make<models::Slot>(type.name, clock, site.make_core(waveform.get()));
            slot.observe(site.monitor());
            connect(type.name, slot.socket, &slot.irq);
            slots[type.name] = &slot;
        }
    }
}

void Hardware::add_dma() {
    const Window& ram = address_map.of("ram");
    dma = &make<models::Dma>("dma", clock, data_port, board_.block("dma"), ram.base, ram.size);
    connect("dma", dma->socket, &dma->irq);
    dma->memory.socket.bind(*bus_socket_);
    for (const auto& [block, slot] : slots) {
        dma->attach(models::DmaEndpoint{address_map.of(block).base}.slot(), slot->link);
    }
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
