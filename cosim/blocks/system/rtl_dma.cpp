#include "cosim/blocks/system/rtl_dma.h"

#include <fmt/core.h>

#include <bit>

namespace pqvp::cosim {

RtlDma::RtlDma(const RtlContext& context, const Parameters& parameters, models::DmaMemory& memory,
               models::DataPort& data_port)
    : RtlDevice{DmaMemories::of(memory.ranges).with_room(Design::of(parameters, context.sources)),
                context, models::Agenda::Phase::transport},
      memory_{memory},
      data_port_{data_port} {
    const auto memories = DmaMemories::of(memory.ranges);
    memories.strap(design());
    if (context.check) {
        lockstep_.emplace(parameters, memories, streams_.links());
    }
}

void RtlDma::attach(models::AddressRange window, models::StreamLink& link) {
    const unsigned slot = StreamPins::slot_of(window);
    link.engine_alarm = &alarm();
    streams_.attach(slot, link);
    if (lockstep_) {
        lockstep_->attach(slot);
    }
}

void RtlDma::reset(Cycle now) {
    design().reset();
    if (lockstep_) {
        lockstep_->reset();
    }
    after_edge(now);
}

void RtlDma::drive_inputs(Cycle now) {
    streams_.drive();
    grant_ = data_port_.free_at(now) ? 1 : 0;
    rdata_ = row_read_;
}

void RtlDma::before_edge(Cycle now, const PortEvents& events) {
    std::optional<RowAccess> row;
    if (request_ != 0 && grant_ != 0) {
        row = use_memory(now);
    } else if (request_ != 0) {
        ++data_port_.contended_cycles;
    }
    if (lockstep_) {
        lockstep_->edge(now, events.taken, grant_ != 0, row);
        if (events.reply) {
            lockstep_->compare_reply(*events.reply);
        }
    }
}

void RtlDma::after_edge(Cycle now) {
    const bool well_formed = streams_.show(now + 1);
    irq.drive(irq_pin_ != 0, now + 1);
    if (lockstep_) {
        lockstep_->compare_outputs(irq_pin_ != 0);
        if (!lockstep_->fault().empty()) {
            fail(now, lockstep_->fault());
        } else if (lockstep_->restless() && is_idle()) {
            fail(now, "idle_o is high, but a channel needs the clock");
        }
    }
    if (!well_formed) {
        fail(now, StreamPins::malformed);
    }
}

RowAccess RtlDma::use_memory(Cycle now) {
    RowAccess row{.address = address_ & ~(RowAccess::size - 1)};
    if (!memory_.holds({row.address, RowAccess::size}, write_ != 0)) {
        fail(now, fmt::format("its memory port {} {:#010x}, which is outside RAM",
                              write_ != 0 ? "writes" : "reads", row.address));
    } else if (write_ == 0) {
        row.data = row_read_ = memory_.load(row.address, RowAccess::size, now);
    } else {
        row.strobe = strobe_;
        row.data = wdata_ & row.mask();
        for (unsigned lanes = row.strobe; lanes != 0;) {
            const unsigned first = std::countr_zero(lanes);
            const unsigned count = std::countr_one(lanes >> first);
            memory_.store(row.address + first, row.data >> (8 * first), count, now);
            lanes &= ~0U << (first + count);
        }
    }
    if (memory_.pending) {
        throw InputError{
            "the RTL of dma needs a memory that answers within the cycle, and that at "
            "{:#010x} {}",
            row.address, memory_.pending->failed ? "gives an error" : "takes longer"};
    }
    return row;
}

}  // namespace pqvp::cosim
