#include "models/common/target.h"

#include "base/bytes.h"

namespace pqvp::models {
namespace {

RegisterAccess to_access(bool is_write, std::uint64_t address, ByteView bytes) {
    const unsigned lane = address % 4;
    return {
        .is_write = is_write,
        .offset = static_cast<std::uint32_t>(address),
        .data = is_write ? static_cast<std::uint32_t>(load_little_endian(bytes) << (8 * lane)) : 0,
        .strobe = static_cast<std::uint8_t>(((1U << bytes.size()) - 1) << lane)};
}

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
    return to_access(payload.is_write(), payload.get_address(),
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
        const RegisterAccess access = to_access(false, payload.get_address() + done, byte);
        const RegisterReply reply = peek(access, now);
        if (!reply.ok) {
            return done;
        }
        store_little_endian(byte, reply.data >> (8 * (access.offset % 4)));
    }
    return payload.get_data_length();
}

}  // namespace pqvp::models
