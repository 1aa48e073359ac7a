#include "cosim/blocks/system/rtl_device.h"

namespace pqvp::cosim {

RtlDevice::RtlDevice(const Design& design, const RtlContext& context, models::Agenda::Phase phase)
    : context_{context},
      block_{design.block},
      design_{design, context.run},
      alarm_{context.agenda, phase, [this](Cycle now) { edge(now); }} {
    design_.reset();
}

void RtlDevice::request(const models::RegisterAccess& access, Cycle now) {
    reply_.reset();
    registers_.begin(access);
    clock_by(now);
}

std::optional<models::RegisterReply> RtlDevice::reply(Cycle now) {
    if (failed_) {
        return reply_.value_or(models::RegisterReply{});
    }
    clock_by(reply_ ? never : now + 1);
    return reply_;
}

models::RegisterReply RtlDevice::transfer(const models::RegisterAccess& access, Cycle& now) {
    context_.agenda.run_before(now);
    while (serves_a_manager_) {
        context_.agenda.run_before(++now);
    }
    serves_a_manager_ = true;
    request(access, now);
    while (true) {
        context_.agenda.run_before(now + 1);
        if (const auto answer = reply(now++)) {
            serves_a_manager_ = false;
            return *answer;
        }
    }
}

void RtlDevice::clock_by(Cycle due) {
    due_ = failed_ ? never : std::min(due_, due);
    alarm_.set(due_);
}

void RtlDevice::catch_up(Cycle end) {
    while (due_ < end) {
        edge(due_);
    }
}

void RtlDevice::fail(Cycle now, std::string_view fault) {
    failed_ = true;
    context_.fail(block_, now, fault);
}

void RtlDevice::edge(Cycle now) {
    due_ = never;
    alarm_.set(never);
    if (failed_) {
        return;
    }
    drive_inputs(now);
    design_.settle(now);
    reply_ = registers_.sample();
    before_edge(now, {registers_.taken() ? &registers_.access() : nullptr, reply_});
    design_.rise(now);
    registers_.drive();
    after_edge(now);

    if (design_.failed() || !registers_.fault().empty()) {
        fail(now, design_.failed() ? design_.failure() : registers_.fault());
    }
    clock_by(is_idle() ? never : now + 1);
}

}  // namespace pqvp::cosim
