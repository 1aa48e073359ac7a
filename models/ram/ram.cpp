#include "models/ram/ram.h"

#include <algorithm>

namespace pqvp::models {

Ram::Ram(const sc_core::sc_module_name& name, Clock& clock, std::span<std::uint8_t> cells,
         Access access, Cycles wait_states)
    : sc_module{name},
      clock_{clock},
      cells_{cells},
      access_{access},
      latency_{clock.to_time(wait_states)} {
    socket.register_b_transport(this, &Ram::b_transport);
    socket.register_transport_dbg(this, &Ram::transport_dbg);
    socket.register_get_direct_mem_ptr(this, &Ram::get_direct_mem_ptr);
}

void Ram::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    payload.set_response_status(response_to(payload));
    if (!payload.is_response_ok()) {
        return;
    }
    clock_.arrive(delay);
    clock_.depart();
    if (payload.get_byte_enable_ptr() == nullptr) {
        move_data(payload, delay);
    } else {
        move_enabled_bytes(payload);
    }
    delay += latency_;
}

void Ram::move_enabled_bytes(tlm::tlm_generic_payload& payload) {
    for (unsigned i = 0; i < payload.get_data_length(); ++i) {
        std::uint8_t& cell = cells_[payload.get_address() + i];
        if (is_enabled(payload, i) && payload.is_read()) {
            payload.get_data_ptr()[i] = cell;
        } else if (is_enabled(payload, i) && payload.is_write()) {
            cell = payload.get_data_ptr()[i];
        }
    }
}

void Ram::move_data(tlm::tlm_generic_payload& payload, const sc_core::sc_time& /*delay*/) {
    transport_dbg(payload);
    payload.set_dmi_allowed(true);
}

unsigned Ram::transport_dbg(tlm::tlm_generic_payload& payload) {
    if (!holds(payload)) {
        return 0;
    }
    const std::span cells = cells_.subspan(payload.get_address(), payload.get_data_length());
    if (payload.is_read()) {
        std::ranges::copy(cells, payload.get_data_ptr());
    } else if (payload.is_write() && !load(static_cast<std::uint32_t>(payload.get_address()),
                                           {payload.get_data_ptr(), cells.size()})) {
        return 0;
    }
    return payload.get_data_length();
}

bool Ram::load(std::uint32_t offset, ByteView bytes) {
    std::ranges::copy(bytes, cells_.begin() + offset);
    return true;
}

bool Ram::get_direct_mem_ptr(tlm::tlm_generic_payload& /*payload*/, tlm::tlm_dmi& grant) {
    grant.set_dmi_ptr(cells_.data());
    grant.set_read_latency(latency_);
    grant.set_write_latency(latency_);
    grant.set_start_address(0);
    grant.set_end_address(cells_.size() - 1);
    grant.set_granted_access(access_ == Access::read_only ? tlm::tlm_dmi::DMI_ACCESS_READ
                                                          : tlm::tlm_dmi::DMI_ACCESS_READ_WRITE);
    return true;
}

bool Ram::holds(const tlm::tlm_generic_payload& payload) const {
    return payload.get_address() <= cells_.size() &&
           payload.get_data_length() <= cells_.size() - payload.get_address();
}

tlm::tlm_response_status Ram::response_to(const tlm::tlm_generic_payload& payload) const {
    if (!holds(payload)) {
        return tlm::TLM_ADDRESS_ERROR_RESPONSE;
    }
    if (payload.is_write() && access_ == Access::read_only) {
        return tlm::TLM_COMMAND_ERROR_RESPONSE;
    }
    if (payload.get_streaming_width() < payload.get_data_length()) {
        return tlm::TLM_BURST_ERROR_RESPONSE;
    }
    return tlm::TLM_OK_RESPONSE;
}

}  // namespace pqvp::models
