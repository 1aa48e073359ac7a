#include "models/dma/dma.h"

namespace pqvp::models {

namespace offset = regs::dma::offset;
namespace field = regs::dma::field;

Dma::Dma(const sc_core::sc_module_name& name, Clock& clock, DataPort& data_port,
         const Parameters& parameters, std::uint32_t ram_base, std::uint64_t ram_size)
    : Peripheral{name, clock},
      memory{clock, data_port, ram_base, ram_size},
      engine_{parameters, memory},
      alarm_{clock.agenda(), Agenda::Phase::transport, [this](Cycle now) { edge(now); }} {
    const std::uint32_t params = field::params_channels.make(parameters.get("channels")) |
                                 field::params_fifo_depth.make(parameters.get("fifo_depth"));

    add_register(offset::params, {.value = [params](Cycle) { return params; }});
    add_register(offset::status, {.value = [this](Cycle) {
                     return field::status_busy.make(engine_.busy()) |
                            field::status_failed.make(engine_.failed());
                 }});
    add_register(offset::cancel, {.write = [this](std::uint32_t channels, Cycle now) {
                     engine_.cancel(channels, now);
                     after_edge(now);
                 }});
    add_register(offset::pending, {.value = [this](Cycle) { return engine_.pending(); }});
    add_register(offset::acknowledge, {.write = [this](std::uint32_t channels, Cycle now) {
                     engine_.acknowledge(channels);
                     after_edge(now);
                 }});
    for (unsigned index = 0; index < engine_.channels().size(); ++index) {
        add_channel_registers(index);
    }
}

void Dma::attach(unsigned slot, StreamLink& link) {
    link.engine_alarm = &alarm_;
    engine_.attach(slot, link);
}

void Dma::add_channel_registers(unsigned index) {
    const DmaChannel& channel = engine_.channels()[index];
    const std::uint32_t base = index * regs::dma::channel_stride;
    const auto shows = [](const auto& variable) {
        return [&variable](Cycle) { return static_cast<std::uint32_t>(variable); };
    };
    const auto starts = [this, index](auto start) {
        return [this, index, start](std::uint32_t value, Cycle now) {
            (engine_.*start)(index, value, now);
            after_edge(now);
        };
    };
    const auto sets = [this, index](auto set) {
        return [this, index, set](std::uint32_t value, Cycle) { (engine_.*set)(index, value); };
    };

    add_register(base + offset::channel_source,
                 {shows(channel.source), sets(&DmaEngine::write_source)});
    add_register(base + offset::channel_destination,
                 {shows(channel.destination), sets(&DmaEngine::write_destination)});
    add_register(base + offset::channel_length, {shows(channel.length), starts(&DmaEngine::start)});
    add_register(base + offset::channel_chain,
                 {shows(channel.chain), starts(&DmaEngine::start_chain)});
    add_register(base + offset::channel_error, {shows(channel.error)});
    add_register(base + offset::channel_remaining, {shows(channel.remaining)});
}

void Dma::edge(Cycle now) {
    engine_.edge(now, memory.free_at(now));
    after_edge(now);
}

void Dma::after_edge(Cycle now) {
    if (engine_.restless()) {
        alarm_.set(now + 1);
    }
    irq.drive(engine_.pending() != 0, now + 1);
}

}  // namespace pqvp::models
