#include "models/dma/dma.h"

namespace pqvp::models {

Dma::Dma(const sc_core::sc_module_name& name, Clock& clock, DataPort& data_port,
         const Parameters& parameters, std::uint32_t ram_base, std::uint64_t ram_size)
    : Peripheral{name, clock},
      memory{clock, data_port, {ram_base, ram_size}},
      data_port_{data_port},
      engine_{parameters, memory},
      alarm_{clock.agenda(), Agenda::Phase::transport, [this](Cycle now) { edge(now); }} {
    constexpr std::uint32_t end =
        regs::dma::offset::channel_source + regs::dma::channel_count * regs::dma::channel_stride;
    for (std::uint32_t offset = 0; offset < end; offset += sizeof(std::uint32_t)) {
        const auto value = [this, offset](Cycle) { return engine_.read(offset).value_or(0); };
        const auto write = [this, offset](std::uint32_t word, Cycle now) {
            engine_.write(offset, word, now);
            after_edge(now);
        };
        if (engine_.read(offset)) {
            add_register(offset, {value, write});
        }
    }
}

void Dma::attach(unsigned slot, StreamLink& link) {
    link.engine_alarm = &alarm_;
    engine_.attach(slot, link);
}

void Dma::edge(Cycle now) {
    const bool port_free = data_port_.free_at(now);
    if (!port_free && engine_.wants_port()) {
        ++data_port_.contended_cycles;
    }
    engine_.edge(now, port_free);
    after_edge(now);
}

inline void Dma::after_edge(Cycle now) {
    if (engine_.restless()) {
        alarm_.set(now + 1);
    } else {
        alarm_.set_no_later_than(engine_.next_end());
    }
    irq.drive(engine_.irq(), now + 1);
}

}  // namespace pqvp::models
