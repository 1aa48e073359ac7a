#include "models/common/target.h"

#include "models/common/route_request.h"

namespace pqvp::models {
namespace {

tlm::tlm_response_status refusal(const tlm::tlm_generic_payload& payload) {
    const unsigned length = payload.get_data_length();
    if (payload.get_byte_enable_ptr() != nullptr) {
        return tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE;
    }
    if (payload.get_address() % 4 + length > 4 || payload.get_streaming_width() < length) {
        return tlm::TLM_BURST_ERROR_RESPONSE;
    }
    return tlm::TLM_OK_RESPONSE;
}

}  // namespace

std::optional<RegisterAccess> to_register_access(const tlm::tlm_generic_payload& payload) {
    if (refusal(payload) != tlm::TLM_OK_RESPONSE ||
        payload.get_command() == tlm::TLM_IGNORE_COMMAND) {
        return std::nullopt;
    }
    return to_register_access(payload.is_write(), payload.get_address(),
                              {payload.get_data_ptr(), payload.get_data_length()});
}

void respond(tlm::tlm_generic_payload& payload, const RegisterReply& reply) {
    payload.set_response_status(reply.ok ? tlm::TLM_OK_RESPONSE : tlm::TLM_ADDRESS_ERROR_RESPONSE);
    if (reply.ok && payload.is_read()) {
        store_little_endian({payload.get_data_ptr(), payload.get_data_length()},
                            reply.data >> (8 * (payload.get_address() % 4)));
    }
}

Target::Target(const sc_core::sc_module_name& name, Clock& clock) : sc_module{name}, clock_{clock} {
    socket.register_b_transport(this, &Target::b_transport);
    socket.register_transport_dbg(this, &Target::transport_dbg);
    socket.register_get_direct_mem_ptr(this, &Target::get_direct_mem_ptr);
}

bool Target::get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& refused) {
    if (auto* request = payload.get_extension<RouteRequest>()) {
        request->route.offset = static_cast<std::uint32_t>(payload.get_address());
        request->route.target = &target_at(request->route.offset);
    }
    refused.allow_read_write();
    return false;
}

void Target::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const std::optional<RegisterAccess> access = to_register_access(payload);
    if (!access) {
        return payload.set_response_status(refusal(payload));
    }

    const Cycle arrival = clock_.cycle_at(delay);
    Cycle now = arrival;
    const RegisterReply reply = transfer(*access, now);
    delay += clock_.to_time(now - arrival);
    clock_.agenda_changed();
    respond(payload, reply);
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
