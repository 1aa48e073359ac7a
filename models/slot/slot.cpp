#include "models/slot/slot.h"

#include <algorithm>
#include <utility>

#include "models/accelerator/stream_buffer.h"

namespace pqvp::models {

Slot::Slot(const sc_core::sc_module_name& name, Clock& clock, std::unique_ptr<BlockCore> core)
    : Target{name, clock},
      core_{std::move(core)},
      alarm_{clock.agenda(), Agenda::Phase::accelerators, [this](Cycle now) { on_edge(now); }} {
    link.block_alarm = &alarm_;
    link.bursts = this;
    alarm_.on_coast = [this](Cycle from, Cycle until) {
        return core_->coast(from, until, sample_link(from));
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
    while (serves_a_manager_) {
        agenda.run_before(++now);
    }
    serves_a_manager_ = true;
    inputs_.access = access;
    reply_.reset();
    while (!reply_ && !faulted_) {
        alarm_.set(now);
        agenda.run_before(++now);
    }
    serves_a_manager_ = false;
    return reply_.value_or(RegisterReply{});
}

RegisterReply Slot::peek(const RegisterAccess& access, Cycle now) {
    return {.data = core_->peek(access.word_offset(), now)};
}

const PortInputs& Slot::sample_link(Cycle now) {
    // Field by field, as the engine has just written them. A wider load would wait for those
    // stores.
    if (const std::optional<Beat>& beat = link.offered) {
        inputs_.offered.emplace(beat->data, beat->keep, beat->last);
    } else {
        inputs_.offered.reset();
    }
    inputs_.accepting = link.accepting;

    if (const StreamBuffer* input = link.buffers.input; input && input->ready_at() <= now) {
        inputs_.offered = input->front();
    }
    if (const StreamBuffer* output = link.buffers.output) {
        inputs_.accepting = output->room_at() <= now;
    }
    return inputs_;
}

void Slot::on_edge(Cycle now) {
    const PortOutputs outputs = core_->edge(now, sample_link(now));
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
    const Cycle next = faulted_        ? never
                       : has_buffers() ? use_buffers(now, outputs)
                                       : core_->next_edge();
    const bool uses_streams = outputs.input_ready || outputs.output;
    link.block_waits = next == never && uses_streams;
    alarm_.set(next);
    if (next == now + 1 && !uses_streams) {
        alarm_.offer_to_coast();
    }
}

/// Moves the beats that the pins have shown, and then all that can move. Gives the next edge.
Cycle Slot::use_buffers(Cycle now, const PortOutputs& outputs) {
    const auto [input, output] = link.buffers;
    const bool wants_input = input != nullptr && outputs.input_ready;
    const bool has_output = output != nullptr && outputs.output;
    bool moved = false;
    if (wants_input && inputs_.offered) {
        input->pop(now);
        moved = true;
    }
    if (has_output && inputs_.accepting) {
        output->push(outputs.output->data, outputs.output->size(), now);
        moved = true;
    }
    if (run_ahead(now) || moved) {
        link.engine_alarm->set_no_later_than(now);
    }

    const Cycle stall_ends =
        std::min(wants_input ? input->ready_at() : never, has_output ? output->room_at() : never);
    return std::min(core_->next_edge(), std::max(stall_ends, now + 1));
}

bool Slot::run_ahead(Cycle now) {
    const unsigned steps_before = burst_.steps;
    core_->run_ahead(now, link.buffers, burst_);
    if (burst_.full()) {
        report_burst(now);
        return true;
    }
    return burst_.steps != steps_before;
}

void Slot::end_burst(Cycle now) {
    if (burst_.steps != 0) {
        report_burst(now);
    }
    if (!faulted_) {
        alarm_.set_no_later_than(link.block_waits ? now + 1 : core_->next_edge());
    }
}

void Slot::report_burst(Cycle now) {
    for (PortObserver* observer : observers_) {
        observer->on_burst(now, burst_);
    }
    burst_.clear();
}

}  // namespace pqvp::models
