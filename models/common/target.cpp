#include "models/common/target.h"

#include "models/common/route_request.h"

namespace pqvp::models {
namespace {

/// The bytes of a payload from `first` on that lie in one word.
std::span<std::uint8_t> word_at(const tlm::tlm_generic_payload& payload, unsigned first) {
    const unsigned room = 4 - (payload.get_address() + first) % 4;
    return {payload.get_data_ptr() + first, std::min(room, payload.get_data_length() - first)};
}

RegisterAccess access_at(const tlm::tlm_generic_payload& payload, unsigned first) {
    const ByteView bytes = word_at(payload, first);
    RegisterAccess access =
        to_register_access(payload.is_write(), payload.get_address() + first, bytes);
    for (unsigned i = 0; i < bytes.size(); ++i) {
        if (!is_enabled(payload, first + i)) {
            access.strobe &= static_cast<std::uint8_t>(~(1U << (access.offset % 4 + i)));
        }
    }
    return access;
}

void respond_at(tlm::tlm_generic_payload& payload, unsigned first, const RegisterReply& reply) {
    payload.set_response_status(reply.ok ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
    const std::span bytes = word_at(payload, first);
    for (unsigned i = 0; i < bytes.size() && reply.ok && payload.is_read(); ++i) {
        if (is_enabled(payload, first + i)) {
            const unsigned lane = (payload.get_address() + first + i) % 4;
            bytes[i] = static_cast<std::uint8_t>(reply.data >> (8 * lane));
        }
    }
}

bool is_streaming(const tlm::tlm_generic_payload& payload) {
    return payload.get_streaming_width() < payload.get_data_length();
}

}  // namespace

std::optional<RegisterAccess> to_register_access(const tlm::tlm_generic_payload& payload) {
    if (is_streaming(payload) || payload.get_command() == tlm::TLM_IGNORE_COMMAND ||
        word_at(payload, 0).size() != payload.get_data_length()) {
        return std::nullopt;
    }
    return access_at(payload, 0);
}

void respond(tlm::tlm_generic_payload& payload, const RegisterReply& reply) {
    respond_at(payload, 0, reply);
}

Target::Target(const sc_core::sc_module_name& name, Clock& clock) : sc_module{name}, clock_{clock} {
    socket.register_b_transport(this, &Target::b_transport);
    socket.register_transport_dbg(this, &Target::transport_dbg);
    socket.register_get_direct_mem_ptr(this, &Target::get_direct_mem_ptr);
}

bool Target::get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& refused) {
    if (auto* request = payload.get_extension<RouteRequest>()) {
        request->route.offset = static_cast<std::uint32_t>(payload.get_address());
        request->route.target = this;
        request->route.mapped = register_at(request->route.offset);
    }
    refused.allow_read_write();
    return false;
}

void Target::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    payload.set_response_status(is_streaming(payload) ? tlm::TLM_BURST_ERROR_RESPONSE
                                                      : tlm::TLM_OK_RESPONSE);
    if (payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
        return;
    }
    clock_.arrive(delay);
    const sc_core::sc_time start = sc_core::sc_time_stamp() + delay;
    const Cycle arrival = clock_.cycle_at(delay);
    Cycle now = arrival;
    for (unsigned done = 0; done < payload.get_data_length() && payload.is_response_ok();
         done += static_cast<unsigned>(word_at(payload, done).size())) {
        respond_at(payload, done, transfer(access_at(payload, done), now));
    }
    delay = start + clock_.to_time(now - arrival) - sc_core::sc_time_stamp();
    clock_.depart();
}

unsigned Target::transport_dbg(tlm::tlm_generic_payload& payload) {
    if (!payload.is_read()) {
        return 0;  // Writing a register is never free of side effects.
    }
    const Cycle now = clock_.cycle_at(sc_core::SC_ZERO_TIME);
    for (unsigned done = 0; done < payload.get_data_length(); ++done) {
        const std::span byte{payload.get_data_ptr() + done, 1};
        const RegisterAccess access = to_register_access(false, payload.get_address() + done, byte);
        const RegisterReply reply = peek(access, now);
        if (!reply.ok) {
            return done;
        }
        store_little_endian(byte, reply.data >> (8 * (access.offset % 4)));
    }
    return payload.get_data_length();
}

}  // namespace pqvp::models
