#include "cosim/transactors/protocol_checker.h"

#include <algorithm>
#include <tuple>

#include "base/bytes.h"

namespace pqvp::cosim {
namespace {

/// What only the initiator may set.
auto attributes(const tlm::tlm_generic_payload& payload) {
    const std::uint8_t* data = payload.get_data_ptr();
    return std::tuple{payload.get_command(),
                      data,
                      payload.get_data_length(),
                      payload.get_streaming_width(),
                      payload.get_byte_enable_ptr(),
                      payload.get_byte_enable_length(),
                      Bytes(data, data + (payload.is_write() ? payload.get_data_length() : 0))};
}

bool may_follow(const tlm::tlm_phase& phase, const tlm::tlm_phase& before) {
    if (phase == tlm::BEGIN_RESP) {
        return before == tlm::BEGIN_REQ || before == tlm::END_REQ;
    }
    return before == (phase == tlm::END_REQ    ? tlm::BEGIN_REQ
                      : phase == tlm::END_RESP ? tlm::BEGIN_RESP
                                               : tlm::UNINITIALIZED_PHASE);
}

}  // namespace

ProtocolChecker::ProtocolChecker(const sc_core::sc_module_name& name, Report report)
    : sc_module{name}, report_{std::move(report)} {
    from_initiator.bind(*this);
    to_target.bind(*this);
}

void ProtocolChecker::b_transport(Payload& payload, sc_core::sc_time& delay) {
    check_request(payload);
    require(sc_core::sc_get_current_process_handle().proc_kind() != sc_core::SC_METHOD_PROC_,
            "b_transport is called from a method, which cannot wait");
    const auto before = attributes(payload);
    const sc_core::sc_time start = sc_core::sc_time_stamp() + delay;
    to_target->b_transport(payload, delay);
    require(attributes(payload) == before, "the target changes the payload's attributes");
    require(payload.get_response_status() != tlm::TLM_INCOMPLETE_RESPONSE,
            "the target sets no response");
    require(sc_core::sc_time_stamp() + delay >= start, "time goes back");
}

tlm::tlm_sync_enum ProtocolChecker::nb_transport_fw(Payload& payload, tlm::tlm_phase& phase,
                                                    sc_core::sc_time& delay) {
    require(phase != tlm::END_REQ && phase != tlm::BEGIN_RESP, "a target's phase goes forward");
    if (phase == tlm::BEGIN_REQ) {
        check_request(payload);
        require(payload.has_mm(), "a non-blocking payload has no memory manager");
    }
    enter(payload, phase, delay);
    const tlm::tlm_sync_enum status = to_target->nb_transport_fw(payload, phase, delay);
    follow_return(payload, status, phase, delay);
    return status;
}

tlm::tlm_sync_enum ProtocolChecker::nb_transport_bw(Payload& payload, tlm::tlm_phase& phase,
                                                    sc_core::sc_time& delay) {
    require(phase != tlm::BEGIN_REQ && phase != tlm::END_RESP, "an initiator's phase goes back");
    enter(payload, phase, delay);
    const tlm::tlm_sync_enum status = from_initiator->nb_transport_bw(payload, phase, delay);
    follow_return(payload, status, phase, delay);
    return status;
}

unsigned ProtocolChecker::transport_dbg(Payload& payload) {
    const auto before = attributes(payload);
    const unsigned moved = to_target->transport_dbg(payload);
    require(attributes(payload) == before, "the target changes the payload's attributes");
    require(moved <= payload.get_data_length(), "a debug access moves too many bytes");
    return moved;
}

bool ProtocolChecker::get_direct_mem_ptr(Payload& /*payload*/, tlm::tlm_dmi& grant) {
    require(grant.get_dmi_ptr() == nullptr && grant.is_none_allowed(),
            "a DMI descriptor is not reset");
    grant.allow_read_write();
    return false;
}

void ProtocolChecker::invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) {
    from_initiator->invalidate_direct_mem_ptr(first, last);
}

void ProtocolChecker::check_request(const Payload& payload) {
    ++transactions_;
    require(payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE,
            "a request has a response already");
    require(!payload.is_dmi_allowed(), "a request has the DMI hint");
    require(payload.get_command() == tlm::TLM_IGNORE_COMMAND ||
                (payload.get_data_ptr() != nullptr && payload.get_data_length() != 0),
            "a request has no data");
    require(payload.get_streaming_width() != 0, "a request has no streaming width");
    require(payload.get_byte_enable_ptr() == nullptr || payload.get_byte_enable_length() != 0,
            "byte enables have no length");
}

void ProtocolChecker::enter(const Payload& payload, const tlm::tlm_phase& phase,
                            const sc_core::sc_time& delay) {
    if (phase > tlm::END_RESP) {
        return;  // An ignorable phase.
    }
    if (phase == tlm::BEGIN_REQ || phase == tlm::BEGIN_RESP) {
        require(std::ranges::none_of(
                    open_, [&](const auto& other) { return other.second.phase == phase; }),
                "a request or a response begins before the last has ended");
    }
    require(
        phase != tlm::BEGIN_RESP || payload.get_response_status() != tlm::TLM_INCOMPLETE_RESPONSE,
        "the target sets no response");
    Progress& progress = open_[&payload];
    require(may_follow(phase, progress.phase), "a phase comes out of order");
    require(sc_core::sc_time_stamp() + delay >= progress.time, "time goes back");
    progress = {phase, sc_core::sc_time_stamp() + delay};
    if (phase == tlm::END_RESP) {
        open_.erase(&payload);
    }
}

void ProtocolChecker::follow_return(const Payload& payload, tlm::tlm_sync_enum status,
                                    const tlm::tlm_phase& phase, const sc_core::sc_time& delay) {
    if (status == tlm::TLM_UPDATED) {
        enter(payload, phase, delay);
    } else if (status == tlm::TLM_COMPLETED) {
        open_.erase(&payload);
    }
}

void ProtocolChecker::require(bool holds, std::string_view rule) const {
    if (!holds) {
        report_(rule);
    }
}

}  // namespace pqvp::cosim
