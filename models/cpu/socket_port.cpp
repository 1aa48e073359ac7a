#include "models/cpu/socket_port.h"

#include "base/arithmetic.h"
#include "models/common/target.h"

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
    if (!socket_->get_direct_mem_ptr(payload_, dmi) || !dmi.is_read_allowed() ||
        dmi.get_start_address() > range.base ||
        dmi.get_end_address() < range.base + range.size - 1) {
        return {};
    }
    return {.bytes = dmi.get_dmi_ptr() + (range.base - dmi.get_start_address()),
            .writable = dmi.is_write_allowed()};
}

bool SocketPort::transport(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes,
                           Cycle& now) {
    prepare(payload_, is_write, address, bytes);
    sc_core::sc_time delay = clock_.to_time(now) - clock_.simcontext()->time_stamp();
    socket_->b_transport(payload_, delay);
    now = clock_.cycle_at(delay);
    return payload_.is_response_ok();
}

RegisterReply SocketPort::transport_value(bool is_write, std::uint32_t address, unsigned size,
                                          std::uint32_t value, Cycle& now) {
    // The top byte of a product with the golden ratio depends on all bits of the address.
    KnownRoute& known = routes_[(address * 0x9e37'79b1U) >> 24];
    if (known.address != address && direct_registers_) [[unlikely]] {
        look_up(known, address);
    }
    const RegisterRoute& route = known.route;
    if (route.target == nullptr) [[unlikely]] {
        return SystemPort::transport_value(is_write, address, size, value, now);
    }

    const Cycle start = now;
    const unsigned lane = address % 4;
    const auto strobe = static_cast<std::uint8_t>(low_bits(size) << lane);
    now += route.request_latency;
    const RegisterReply reply =
        route.target->transfer({is_write, route.offset, value << (8 * lane), strobe}, now);
    now += route.response_latency;

    if (!is_write) {
        value = static_cast<std::uint32_t>(reply.data >> (8 * lane) & low_bits(8 * size));
    }
    if (route.witness != nullptr) {
        route.witness->witness(is_write, address, value, reply.ok, clock_.to_time(now - start));
    }
    return {reply.ok, value};
}

bool SocketPort::debug(bool is_write, std::uint32_t address, std::span<std::uint8_t> bytes) {
    // A hook may look at memory while payload_ is under way.
    tlm::tlm_generic_payload payload;
    prepare(payload, is_write, address, bytes);
    return bytes.empty() || socket_->transport_dbg(payload) == bytes.size();
}

void SocketPort::look_up(KnownRoute& known, std::uint32_t address) {
    known = {.address = address};
    tlm::tlm_dmi unused;
    prepare(payload_, false, address, {});
    payload_.set_extension(&known.route);
    socket_->get_direct_mem_ptr(payload_, unused);
    payload_.clear_extension(&known.route);
}

}  // namespace pqvp::models
