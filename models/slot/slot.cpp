#include "models/slot/slot.h"

#include <algorithm>
#include <utility>

#include "models/accelerator/model.h"
#include "models/accelerator/stream_buffer.h"

namespace pqvp::models {
namespace {

// A model takes an access in one cycle, and replies in the next.
constexpr Cycles cycles_to_reply = 2;

/// Observers time a stall by its edges, so a model that is polled gets one now and then.
constexpr Cycles longest_unseen_stall = 256;

/// A stall that is longer may be for good, and then the block waits to be woken.
constexpr Cycles longest_stall_on_loan = 8;

}  // namespace

Slot::Slot(const sc_core::sc_module_name& name, Clock& clock, std::unique_ptr<BlockCore> core)
    : Target{name, clock},
      alarm_{clock.agenda(), Agenda::Phase::accelerators,
             [this](Cycle now) { has_streams_ ? on_edge(now) : on_edge_without_streams(now); }},
      writes_{input, tlm::TLM_WRITE_COMMAND, clock, link},
      reads_{output, tlm::TLM_READ_COMMAND, clock, link} {
    replace_core(std::move(core));
    link.block_alarm = &alarm_;
    link.bursts = this;
    alarm_.on_coast = [this](Cycle from, Cycle until) {
        return core_->coast(from, until, sample_link(from));
    };
}

void Slot::observe(PortObserver& observer) {
    observers_.push_back(&observer);
    shows_each_beat_ = shows_each_beat_ || observer.needs_each_beat();
}

void Slot::replace_core(std::unique_ptr<BlockCore> core) {
    core_ = std::move(core);
    model_ = dynamic_cast<AcceleratorModel*>(core_.get());
    has_streams_ = core_->has_streams();
}

void Slot::reset(Cycle now) {
    take_run_back(now + 1);
    core_->reset();
    link.taken = link.block_waits = false;
    link.given.reset();
    irq.drive(false, now + 1);
    alarm_.set_no_later_than(std::max(core_->next_edge(), now + 1));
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
    const bool must_time_stall = link.block_waits && now >= last_edge_ + longest_unseen_stall;
    if (model_ != nullptr && !access.is_write && !must_time_stall && !faulted_) {
        // A read changes nothing in a model, so polling needs no edges.
        reply_ = {.data = model_->peek(access.word_offset(), now)};
        agenda.run_before(now += cycles_to_reply);
    } else {
        inputs_.access = access;
        reply_.reset();
        while (!reply_ && !faulted_) {
            alarm_.set(now);
            agenda.run_before(++now);
        }
    }
    serves_a_manager_ = false;
    return reply_.value_or(RegisterReply{});
}

RegisterReply Slot::peek(const RegisterAccess& access, Cycle now) {
    return {.ok = core_->can_peek(), .data = core_->peek(access.word_offset(), now)};
}

inline const PortInputs& Slot::sample_link(Cycle now) {
    // Field by field, as the engine has just written them. A wider load would wait for those
    // stores.
    if (const std::optional<Beat>& beat = link.offered) {
        inputs_.offered.emplace(beat->data, beat->keep, beat->last);
    } else {
        inputs_.offered.reset();
    }
    inputs_.accepting = link.accepting;
    if (!moves_beats_by_link()) [[unlikely]] {
        sample_bursts(now);
    }
    return inputs_;
}

/// Shows at the pins what waits in the buffers, or at the sockets.
[[gnu::noinline]] void Slot::sample_bursts(Cycle now) {
    const auto [source, sink] = link.buffers;
    if (source != nullptr && source->ready_at() <= now) {
        inputs_.offered = source->front();
    } else if (writes_.ready_at() <= now) {
        inputs_.offered = writes_.front();
    }
    inputs_.accepting |= (sink != nullptr ? sink->room_at() : reads_.ready_at()) <= now;
}

inline void Slot::on_edge_without_streams(Cycle now) {
    const Cycle next = inputs_.access ? now : core_->tick(now);
    if (next == now) {
        return on_edge(now);
    }
    alarm_.set(next);
    alarm_.offer_to_coast();
}

inline void Slot::take_run_back(Cycle now) {
    if (link.engine_lags) {
        link.catch_up(now);
        link.engine_alarm->set_no_later_than(now);
    }
    if (link.lent.due() != never) {
        const RunSummary run = model_->take_run_back(link.lent, now);
        for (PortObserver* observer : observers_) {
            observer->on_run(run);
        }
    }
}

/// A run that has been held up is not at its last beat yet, and the block can sleep on.
inline bool Slot::extend_loan(Cycle now) {
    if (link.engine_lags) {
        link.catch_up(now);
    }
    const LentRun& lent = link.lent;
    if (lent.run.left() == 1 || lent.due() + longest_stall_on_loan < now) {
        return false;
    }
    alarm_.set(std::max(lent.due(), now) + lent.run.length());
    return true;
}

void Slot::on_edge(Cycle now) {
    if (link.lent.due() != never && !inputs_.access && extend_loan(now)) {
        return;
    }
    last_edge_ = now;
    take_run_back(now);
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
    const Cycle next = faulted_                       ? never
                       : moves_beats_by_link()        ? use_link()
                       : link.engine_alarm != nullptr ? use_buffers(now, outputs)
                                                      : use_sockets(now, outputs);
    const bool uses_streams = outputs.input_ready || outputs.output;
    link.block_waits = next == never && uses_streams;
    alarm_.set(next);
    if (next == now + 1 && !uses_streams) {
        alarm_.offer_to_coast();
    }
}

/// Gives the next edge.
inline Cycle Slot::use_link() {
    const bool may_lend = model_ != nullptr && link.borrows_runs && !shows_each_beat_;
    return may_lend ? model_->lend_run(link) : core_->next_edge();
}

/// Moves the beats that the pins have shown, and then all that can move. Gives the next edge.
[[gnu::noinline]] Cycle Slot::use_buffers(Cycle now, const PortOutputs& outputs) {
    const auto [source, sink] = link.buffers;
    const bool wants_input = source != nullptr && outputs.input_ready;
    const bool has_output = sink != nullptr && outputs.output;
    bool moved = false;
    if (wants_input && inputs_.offered) {
        source->pop(now);
        moved = true;
    }
    if (has_output && inputs_.accepting) {
        sink->push(outputs.output->data, outputs.output->size(), now);
        moved = true;
    }
    if (run_ahead(now) || moved) {
        link.engine_alarm->set_no_later_than(now);
    }

    const Cycle stall_ends =
        std::min(wants_input ? source->ready_at() : never, has_output ? sink->room_at() : never);
    return std::min(core_->next_edge(), std::max(stall_ends, now + 1));
}

/// Moves the beats that the pins have shown, and responds. Gives the next edge.
[[gnu::noinline]] Cycle Slot::use_sockets(Cycle now, const PortOutputs& outputs) {
    if (outputs.input_ready && inputs_.offered) {
        writes_.pop();
    }
    if (outputs.output && inputs_.accepting) {
        reads_.push(*outputs.output);
    }
    const Cycle responses_due = std::min(writes_.respond(now), reads_.respond(now));
    const Cycle stall_ends = std::min(outputs.input_ready ? writes_.ready_at() : never,
                                      outputs.output ? reads_.ready_at() : never);
    return std::min({core_->next_edge(), responses_due, std::max(stall_ends, now + 1)});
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
