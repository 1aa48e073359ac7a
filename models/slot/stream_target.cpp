#include "models/slot/stream_target.h"

#include <algorithm>
#include <utility>

#include "models/slot/stream_extension.h"

namespace pqvp::models {
namespace {

void let_go(tlm::tlm_generic_payload& payload) {
    if (payload.has_mm()) {
        payload.release();
    }
}

}  // namespace

StreamTarget::StreamTarget(Socket& socket, tlm::tlm_command command, Clock& clock, StreamLink& link)
    : socket_{socket}, command_{command}, clock_{clock}, link_{link} {
    socket.bind(*this);
}

Beat StreamTarget::front() const {
    const Request& burst = bursts_.front();
    const unsigned rest = burst.payload->get_data_length() - burst.moved;
    const unsigned size = std::min(rest, Beat::max_size);
    const auto* extension = burst.payload->get_extension<StreamExtension>();
    return Beat::of(load_little_endian({burst.payload->get_data_ptr() + burst.moved, size}), size,
                    size == rest && (extension == nullptr || extension->last));
}

void StreamTarget::pop() {
    Request& burst = bursts_.front();
    burst.moved += Beat::max_size;
    if (burst.moved >= burst.payload->get_data_length()) {
        end_front(tlm::TLM_OK_RESPONSE);
    }
}

void StreamTarget::push(const Beat& beat) {
    Request& burst = bursts_.front();
    const unsigned rest = burst.payload->get_data_length() - burst.moved;
    const unsigned size = std::min(rest, beat.size());
    store_little_endian({burst.payload->get_data_ptr() + burst.moved, size}, beat.data);
    burst.moved += size;

    bool ends = size == rest;
    if (auto* extension = burst.payload->get_extension<StreamExtension>()) {
        extension->size = burst.moved;
        extension->last = beat.last;
        ends = ends || beat.last || size < Beat::max_size;
    }
    if (ends) {
        end_front(tlm::TLM_OK_RESPONSE);
    }
}

void StreamTarget::end_front(tlm::tlm_response_status status) {
    bursts_.front().payload->set_response_status(status);
    ended_.push_back(bursts_.front());
    bursts_.pop_front();
}

Cycle StreamTarget::respond(Cycle now) {
    while (!ended_.empty() && responding_ == nullptr) {
        const Request burst = ended_.front();
        if (burst.from > now) {
            return burst.from;
        }
        ended_.pop_front();
        if (burst.caller != nullptr) {
            clock_.notify(*burst.caller, now + 1);
            continue;
        }
        clock_.notify(after_call_, now + 1);
        tlm::tlm_phase phase = tlm::BEGIN_RESP;
        sc_core::sc_time delay = clock_.delay_until(now + 1);
        if (socket_->nb_transport_bw(*burst.payload, phase, delay) == tlm::TLM_ACCEPTED) {
            responding_ = burst.payload;
        } else {
            let_go(*burst.payload);
        }
    }
    return never;
}

tlm::tlm_response_status StreamTarget::refusal(const tlm::tlm_generic_payload& payload) const {
    if (link_.engine_alarm != nullptr) {
        return tlm::TLM_GENERIC_ERROR_RESPONSE;  // A DMA engine has this stream.
    }
    if (payload.get_command() != command_ && payload.get_command() != tlm::TLM_IGNORE_COMMAND) {
        return tlm::TLM_COMMAND_ERROR_RESPONSE;
    }
    if (payload.get_byte_enable_ptr() != nullptr) {
        return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    }
    return payload.get_data_length() == 0 ? tlm::TLM_BURST_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE;
}

void StreamTarget::accept(const Request& request) {
    tlm::tlm_generic_payload& payload = *request.payload;
    const tlm::tlm_response_status status = refusal(payload);
    if (status == tlm::TLM_OK_RESPONSE && payload.get_command() == command_) {
        bursts_.push_back(request);
        link_.wake_block(request.from);
    } else {
        const auto* extension = payload.get_extension<StreamExtension>();
        while (extension != nullptr && extension->withdraws && !bursts_.empty()) {
            bursts_.front().from = request.from;
            end_front(tlm::TLM_GENERIC_ERROR_RESPONSE);
        }
        payload.set_response_status(status);
        ended_.push_back(request);
        link_.block_alarm->set_no_later_than(request.from);
    }
    clock_.depart();
}

void StreamTarget::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    sc_core::wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    sc_core::sc_event ended;
    accept({&payload, clock_.cycle_at(delay), &ended});
    sc_core::wait(ended);
}

tlm::tlm_sync_enum StreamTarget::nb_transport_fw(tlm::tlm_generic_payload& payload,
                                                 tlm::tlm_phase& phase, sc_core::sc_time& delay) {
    if (phase == tlm::BEGIN_REQ) {
        if (payload.has_mm()) {
            payload.acquire();
        }
        accept({&payload, clock_.cycle_at(delay)});
        phase = tlm::END_REQ;
        return tlm::TLM_UPDATED;
    }
    if (phase != tlm::END_RESP || &payload != responding_) {
        return tlm::TLM_ACCEPTED;
    }
    let_go(*std::exchange(responding_, nullptr));
    if (!ended_.empty()) {
        link_.block_alarm->set_no_later_than(clock_.cycle_at(delay));
        clock_.depart();
    }
    return tlm::TLM_COMPLETED;
}

bool StreamTarget::get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/,
                                      tlm::tlm_dmi& refused) {
    refused.allow_read_write();
    return false;
}

}  // namespace pqvp::models
