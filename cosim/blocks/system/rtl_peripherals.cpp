#include "cosim/blocks/system/rtl_peripherals.h"

namespace pqvp::cosim {
namespace {

constexpr auto phase = models::Agenda::Phase::devices;

}  // namespace

RtlUart::RtlUart(const RtlContext& context, models::Console& console)
    : RtlDevice{context, {"uart", {}}, phase}, line_{design(), console} {}

void RtlUart::before_edge(Cycle now, const PortEvents& events) {
    if (events.taken != nullptr && line_.watched()) {
        line_.offer_input(now);
        design().eval();
    }
    line_.exchange();
}

void RtlUart::after_edge(Cycle now) {
    design().eval();  // The request has left the pins, and no longer makes the UART look.
    clock_by(line_.offer_input(now));
    design().eval();
    irq.drive(irq_pin_ != 0, now + 1);
}

RtlClint::RtlClint(const RtlContext& context, const Parameters& parameters)
    : RtlDevice{context, {"clint", {}}, phase}, divider_{parameters.get("divider")} {
    show(0);
}

void RtlClint::drive_inputs(Cycle now) {
    ticks_ = now / divider_;
    tick_ = (now + 1) % divider_ == 0 ? 1 : 0;
}

void RtlClint::show(Cycle from) {
    drive_inputs(from);
    design().eval();
    time_offset_ = time_ - ticks_;
    software_irq.drive(software_pin_ != 0, from);
    timer_irq.drive(timer_pin_ != 0, from);
    if (quiet_ticks_ != 0 && quiet_ticks_ < never / divider_ - ticks_) {
        clock_by((ticks_ + quiet_ticks_) * divider_ - 1);
    }
}

RtlPlic::RtlPlic(const RtlContext& context) : RtlDevice{context, {"plic", {}}, phase} {}

models::InterruptLine::Listener RtlPlic::input(unsigned source) {
    return [this, source](bool level, Cycle from) {
        catch_up(from);  // The edge that brought the change must still see the old level.
        const std::uint32_t mask = 1U << (source % 32);
        std::uint32_t& word = sources_[source / 32];
        word = level ? word | mask : word & ~mask;
        design().eval();
        irq.drive(irq_pin_ != 0, from);
        clock_by(from);
    };
}

RtlTrng::RtlTrng(const RtlContext& context, const models::Noise& noise)
    : RtlDevice{context, {"trng", {}}, phase}, noise_{noise} {}

void RtlTrng::before_edge(Cycle /*now*/, const PortEvents& /*events*/) {
    if (sampling_ != 0) {
        noise_pin_ = noise_.sample() ? 1 : 0;
        design().eval();
    }
}

}  // namespace pqvp::cosim
