#include "models/dma/stream_initiator.h"

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace pqvp::models {

StreamInitiator::StreamInitiator(Socket& socket, tlm::tlm_command command, Clock& clock,
                                 StreamLink& link)
    : socket_{socket}, command_{command}, clock_{clock}, link_{link} {
    socket.bind(static_cast<tlm::tlm_bw_transport_if<>&>(*this));
}

void StreamInitiator::before_edge(Cycle now) {
    if (moves_at_ > now) {
        return;
    }
    moves_at_ = never;
    if (command_ == tlm::TLM_WRITE_COMMAND) {
        link_.taken = true;
    } else {
        link_.given = beat_;
    }
}

void StreamInitiator::after_edge(Cycle now) {
    next_edge_ = now + 1;
    const bool writes = command_ == tlm::TLM_WRITE_COMMAND;
    const bool can_request = next_request_ <= next_edge_;
    if (!(writes ? link_.offered.has_value() : link_.accepting)) {
        moves_at_ = never;
        if (std::exchange(awaited_, nullptr) != nullptr && can_request) {
            send(prepare(tlm::TLM_IGNORE_COMMAND, {}));
        }
    } else if (awaited_ == nullptr && moves_at_ == never) {
        if (can_request) {
            Transaction& transaction = prepare(command_, writes ? *link_.offered : Beat{});
            awaited_ = &transaction;
            send(transaction);
        } else if (next_request_ != never) {
            link_.engine_alarm->set_no_later_than(next_request_ - 1);
        }
    }
    link_.engine_alarm->set_no_later_than(moves_at_);
}

StreamInitiator::Transaction& StreamInitiator::prepare(tlm::tlm_command command, const Beat& beat) {
    if (unused_.empty()) {
        Transaction& added = transactions_.emplace_back();
        added.set_mm(this);
        added.set_extension(new StreamExtension);  // The payload owns it.
        unused_.push_back(&added);
    }
    Transaction& transaction = *unused_.back();
    unused_.pop_back();

    store_little_endian(transaction.bytes, beat.data);
    transaction.set_command(command);
    transaction.set_address(0);
    transaction.set_data_ptr(transaction.bytes.data());
    transaction.set_data_length(beat.size());
    transaction.set_streaming_width(beat.size());
    transaction.set_dmi_allowed(false);
    transaction.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);

    StreamExtension& extension = *transaction.get_extension<StreamExtension>();
    extension.last = beat.last;
    extension.size = beat.size();
    extension.withdraws = command == tlm::TLM_IGNORE_COMMAND;
    transaction.acquire();
    return transaction;
}

void StreamInitiator::free(tlm::tlm_generic_payload* payload) {
    payload->reset();
    unused_.push_back(static_cast<Transaction*>(payload));  // NOLINT(*-static-cast-downcast)
}

void StreamInitiator::send(Transaction& transaction) {
    requesting_ = &transaction;
    next_request_ = never;
    clock_.notify(after_call_, next_edge_);
    tlm::tlm_phase phase = tlm::BEGIN_REQ;
    sc_core::sc_time delay = clock_.delay_until(next_edge_);
    const tlm::tlm_sync_enum status = socket_->nb_transport_fw(transaction, phase, delay);
    if (status == tlm::TLM_ACCEPTED) {
        return;
    }
    next_request_ = clock_.cycle_at(delay);
    if (status == tlm::TLM_UPDATED && phase == tlm::BEGIN_RESP) {
        phase = tlm::END_RESP;
        sc_core::sc_time end_delay = delay;
        socket_->nb_transport_fw(transaction, phase, end_delay);
        take_response(transaction, delay);
    } else if (status == tlm::TLM_COMPLETED) {
        take_response(transaction, delay);
    }
}

tlm::tlm_sync_enum StreamInitiator::nb_transport_bw(tlm::tlm_generic_payload& payload,
                                                    tlm::tlm_phase& phase,
                                                    sc_core::sc_time& delay) {
    if (phase != tlm::END_REQ && phase != tlm::BEGIN_RESP) {
        return tlm::TLM_ACCEPTED;
    }
    if (next_request_ == never && &payload == requesting_) {
        next_request_ = clock_.cycle_at(delay);
        if (awaited_ == nullptr) {  // A withdrawn request may have held up the next.
            link_.engine_alarm->set_no_later_than(std::max(next_request_, next_edge_));
        }
    }
    if (phase == tlm::BEGIN_RESP) {
        take_response(payload, delay);
    }
    clock_.depart();
    return phase == tlm::BEGIN_RESP ? tlm::TLM_COMPLETED : tlm::TLM_ACCEPTED;
}

void StreamInitiator::take_response(tlm::tlm_generic_payload& payload,
                                    const sc_core::sc_time& delay) {
    if (&payload == awaited_) {
        if (!payload.is_response_ok()) {
            throw InputError{"{}: the target answers a beat with {}", socket_.name(),
                             payload.get_response_string()};
        }
        const StreamExtension& extension = *payload.get_extension<StreamExtension>();
        beat_ = Beat::of(load_little_endian(awaited_->bytes),
                         std::min(extension.size, Beat::max_size), extension.last);
        awaited_ = nullptr;
        moves_at_ =
            std::max(clock_.cycles_for(sc_core::sc_time_stamp() + delay), next_edge_ + 1) - 1;
        link_.engine_alarm->set_no_later_than(moves_at_);
    }
    payload.release();
}

}  // namespace pqvp::models
