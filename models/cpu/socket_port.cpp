#include "models/cpu/socket_port.h"

#include "models/common/route_request.h"

namespace pqvp::models {
namespace {

void prepare(tlm::tlm_generic_payload& payload, bool is_write, std::uint32_t address,
             std::span<std::uint8_t> bytes) {
    const auto length = static_cast<unsigned>(bytes.size());
    payload.set_command(is_write ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
    payload.set_address(address);
    payload.set_data_ptr(bytes.data());
    payload.set_data_length(length);
    payload.set_streaming_width(length);
    payload.set_dmi_allowed(false);
    payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
}

}  // namespace

SystemPort::DirectMemory SocketPort::direct_memory(const AddressRange& range) {
    tlm::tlm_dmi dmi;
    prepare(payload_, false, range.base, {});
    if (!link_.get_direct_mem_ptr(payload_, dmi) || !dmi.is_read_allowed() ||
        dmi.get_start_address() > range.base ||
        dmi.get_end_address() < range.base + range.size - 1) {
        return {};
    }
    return {.bytes = dmi.get_dmi_ptr() + (range.base - dmi.get_start_address()),
            .writable = dmi.is_write_allowed(),
            .read_wait = clock_.cycles_for(dmi.get_read_latency()),
            .write_wait = dmi.is_write_allowed() ? clock_.cycles_for(dmi.get_write_latency()) : 0};
}

bool SocketPort::transport(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes,
                           Cycle& now) {
    prepare(payload_, is_write, address, bytes);
    sc_core::sc_time delay = clock_.delay_until(now);
    link_.b_transport(payload_, delay);
    now = clock_.cycle_at(delay);
    return payload_.is_response_ok();
}

bool SocketPort::fetch(std::uint32_t address, std::span<std::uint8_t> bytes, Cycle& now) {
    payload_.set_extension(&fetch_mark_);
    const bool ok = transport(false, address, bytes, now);
    payload_.clear_extension(&fetch_mark_);
    return ok;
}

RegisterRoute SocketPort::route_to(std::uint32_t address) {
    // The top byte of a product with the golden ratio depends on all bits of the address.
    KnownRoute& known = routes_[(address * 0x9e37'79b1U) >> 24];
    if (known.address != address) [[unlikely]] {
        known = {address, ask_for_route(address)};
    }
    return known.route;
}

bool SocketPort::debug(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes) {
    // A hook may look at memory while payload_ is under way.
    tlm::tlm_generic_payload payload;
    prepare(payload, is_write, address, bytes);
    return bytes.empty() || link_.transport_dbg(payload) == bytes.size();
}

RegisterRoute SocketPort::ask_for_route(std::uint32_t address) {
    RouteRequest request;
    tlm::tlm_dmi unused;
    prepare(payload_, false, address, {});
    payload_.set_extension(&request);
    link_.get_direct_mem_ptr(payload_, unused);
    payload_.clear_extension(&request);
    return request.route;
}

}  // namespace pqvp::models
