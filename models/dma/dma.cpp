#include "models/dma/dma.h"

#include <utility>

#include "base/error.h"

namespace pqvp::models {

Dma::Dma(const sc_core::sc_module_name& name, Clock& clock, DataPort& data_port,
         const Parameters& parameters, std::vector<DmaRange> memories)
    : Peripheral{name, clock},
      memory{clock, data_port, std::move(memories)},
      data_port_{data_port},
      engine_{parameters, memory},
      alarm_{clock.agenda(), Agenda::Phase::transport, [this](Cycle now) { edge(now); }} {
    constexpr std::uint32_t end =
        regs::dma::offset::channel_source + regs::dma::channel_count * regs::dma::channel_stride;
    for (std::uint32_t offset = 0; offset < end; offset += sizeof(std::uint32_t)) {
        const auto value = [this, offset](Cycle now) {
            engine_.catch_up(std::min(now, this->clock().agenda().next_due()));
            return engine_.read(offset).value_or(0);
        };
        const auto write = [this, offset](std::uint32_t word, Cycle now) {
            engine_.write(offset, word, now);
            after_edge(now);
        };
        if (engine_.read(offset)) {
            add_register(offset, {value, write});
        }
    }
    memory.defer_transports();
    SC_THREAD(transport_for_ever);
    set_stack_size(std::size_t{1} << 20);  // A memory may be RTL.
}

DmaStreams& Dma::add_streams(AddressRange window) {
    for (const DmaStreams& other : streams_) {
        if (other.window().overlaps(window.base, window.size)) {
            throw InputError{"{}: the windows at {:#010x} and {:#010x} overlap", name(),
                             other.window().base, window.base};
        }
    }
    const std::string streams_name = fmt::format("{}_streams_{:08x}", basename(), window.base);
    return streams_.emplace_back(streams_name.c_str(), clock(), window);
}

void Dma::attach(AddressRange window, Slot& slot) {
    DmaStreams& streams = add_streams(window);
    streams.to_block.bind(slot.input);
    streams.from_block.bind(slot.output);
}

void Dma::end_of_elaboration() {
    Peripheral::end_of_elaboration();
    for (DmaStreams& streams : streams_) {
        StreamLink* link = streams.direct_link();
        if (link == nullptr) {
            link = &streams.socket_link();
            by_socket_.push_back(&streams);
        }
        link->engine_alarm = &alarm_;
        link->catch_up = [this](Cycle now) { engine_.catch_up(now); };
        engine_.attach(streams.window(), *link);
    }
}

void Dma::reset(Cycle now) {
    engine_.write(regs::dma::offset::cancel, ~0U, now);  // So that observers get the cycle.
    engine_.reset();
    after_edge(now);
}

[[gnu::always_inline]] inline void Dma::edge(Cycle now) {
    for (DmaStreams* streams : by_socket_) {
        streams->before_edge(now);
    }
    const bool port_free = data_port_.free_at(now);
    if (!port_free && engine_.wants_port()) {
        ++data_port_.contended_cycles;
    }
    engine_.edge(now, port_free);
    after_edge(now);
}

[[gnu::always_inline]] inline void Dma::after_edge(Cycle now) {
    if (engine_.restless()) {
        alarm_.set(now + 1);
    } else {
        alarm_.set_no_later_than(engine_.next_edge());
    }
    for (DmaStreams* streams : by_socket_) {
        streams->after_edge(now);
    }
    irq.drive(engine_.irq(), now + 1);
}

}  // namespace pqvp::models
