#include "models/slot/slot.h"

#include <utility>

namespace pqvp::models {

Slot::Slot(const sc_core::sc_module_name& name, Clock& clock, std::unique_ptr<BlockCore> core)
    : Target{name, clock},
      core_{std::move(core)},
      alarm_{clock.agenda(), Agenda::Phase::accelerators, [this](Cycle now) { on_edge(now); }} {
    link.block_alarm = &alarm_;
    alarm_.on_coast = [this](Cycle from, Cycle until) {
        return core_->coast(from, until, sample_link());
    };
}

void Slot::request(const RegisterAccess& access, Cycle now) {
    inputs_.access = access;
    reply_.reset();
    alarm_.set(now);
}

std::optional<RegisterReply> Slot::reply(Cycle now) {
    if (faulted_) {
        return reply_.value_or(RegisterReply{});
    }
    if (!reply_) {
        alarm_.set(now + 1);
    }
    return reply_;
}

RegisterReply Slot::transfer(const RegisterAccess& access, Cycle& now) {
    Agenda& agenda = clock().agenda();
    agenda.run_before(now);
    inputs_.access = access;
    reply_.reset();
    while (!reply_ && !faulted_) {
        alarm_.set(now);
        agenda.run_before(++now);
    }
    return reply_.value_or(RegisterReply{});
}

RegisterReply Slot::peek(const RegisterAccess& access, Cycle now) {
    return {.data = core_->peek(access.word_offset(), now)};
}

const PortInputs& Slot::sample_link() {
    // Field by field, as the engine has just written them. A wider load would wait for those
    // stores.
    if (const std::optional<Beat>& beat = link.offered) {
        inputs_.offered.emplace(beat->data, beat->keep, beat->last);
    } else {
        inputs_.offered.reset();
    }
    inputs_.accepting = link.accepting;
    return inputs_;
}

void Slot::on_edge(Cycle now) {
    const PortOutputs outputs = core_->edge(now, sample_link());
    for (PortObserver* observer : observers_) {
        observer->on_edge(now, inputs_, outputs);
    }

    if (outputs.access_taken) {
        inputs_.access.reset();
    }
    if (outputs.reply) {
        reply_ = outputs.reply;
    }
    link.taken = outputs.input_ready && link.offered;
    if (outputs.output && link.accepting) {
        link.given = outputs.output;
    }
    if (link.taken || link.given) {
        link.engine_alarm->set_no_later_than(now);
    }
    irq.drive(outputs.irq, now + 1);

    faulted_ = faulted_ || !outputs.fault.empty();
    const Cycle next = faulted_ ? never : core_->next_edge();
    const bool uses_streams = outputs.input_ready || outputs.output;
    link.block_waits = next == never && uses_streams;
    alarm_.set(next);
    if (next == now + 1 && !uses_streams) {
        alarm_.offer_to_coast();
    }
}

}  // namespace pqvp::models
