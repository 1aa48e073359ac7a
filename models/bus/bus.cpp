#include "models/bus/bus.h"

#include <algorithm>

#include "models/common/peripheral.h"

namespace pqvp::models {

tlm::tlm_fw_transport_if<>& Bus::Socket::get_base_interface() {
    tlm::tlm_fw_transport_if<>& made = multi_passthrough_target_socket::get_base_interface();
    declare_own(made);
    return made;
}

Parameters Bus::default_parameters() {
    return {"bus", {{"response_stages", 0, 0, 8, "Pipeline stages that delay each answer"}}};
}

Cycles Bus::response_latency(const Parameters& parameters) {
    return 1 + parameters.get("response_stages");
}

Bus::Bus(const sc_core::sc_module_name& name, Clock& clock, const Parameters& parameters)
    : sc_module{name}, clock_{clock}, response_latency_{response_latency(parameters)} {
    socket.register_b_transport(this, &Bus::b_transport);
    socket.register_transport_dbg(this, &Bus::transport_dbg);
    socket.register_get_direct_mem_ptr(this, &Bus::get_direct_mem_ptr);
    targets_.register_invalidate_direct_mem_ptr(this, &Bus::invalidate_direct_mem_ptr);
}

void Bus::map(std::uint64_t base, std::uint64_t size, TargetSocket& target, Kind kind) {
    const Route route{base, size, static_cast<int>(routes_.size()), kind};
    routes_.insert(std::ranges::upper_bound(routes_, base, {}, &Route::base), route);
    targets_.bind(target);
    links_.emplace_back(clock_, targets_, route.port);
}

void Bus::b_transport(int initiator, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (const std::uint64_t address = payload.get_address(); is_memory(address)) {
        deliver(payload, delay);
        if (initiator != 0 && payload.is_write() && on_memory_write) {
            on_memory_write(static_cast<std::uint32_t>(address), payload.get_data_length());
        }
        return;
    }
    delay += clock_.to_time(request_latency);
    deliver(payload, delay);
    delay += clock_.to_time(response_latency_);
}

void Bus::join(RegisterRoute& route) const {
    route.request_latency += request_latency;
    route.response_latency += response_latency_;
}

void Bus::deliver(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const std::uint64_t address = payload.get_address();
    if (const Route* route = decode(address, payload.get_data_length())) {
        payload.set_address(address - route->base);
        links_[route->port].b_transport(payload, delay);
        delay += clock_.to_time(route->kind == Kind::model ? Peripheral::latency : 0);
    } else {
        payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        delay += clock_.to_time(decode_error_latency);
    }
}

unsigned Bus::transport_dbg(int /*initiator*/, tlm::tlm_generic_payload& payload) {
    const Route* route = decode(payload.get_address(), payload.get_data_length());
    if (route == nullptr) {
        return 0;
    }
    payload.set_address(payload.get_address() - route->base);
    return links_[route->port].transport_dbg(payload);
}

bool Bus::get_direct_mem_ptr(int /*initiator*/, tlm::tlm_generic_payload& payload,
                             tlm::tlm_dmi& grant) {
    const std::uint64_t address = payload.get_address();
    const Route* route = decode(address, 1);
    if (route == nullptr) {
        grant.set_start_address(address);
        grant.set_end_address(address);
        return false;
    }
    payload.set_address(address - route->base);
    const bool granted = links_[route->port].get_direct_mem_ptr(payload, grant);
    if (auto* request = payload.get_extension<RouteRequest>()) {
        join(request->route);
    }

    // A target may speak for more than its window, which would hide its neighbours.
    grant.set_start_address(route->base + grant.get_start_address());
    grant.set_end_address(route->base +
                          std::min<std::uint64_t>(grant.get_end_address(), route->size - 1));
    return granted;
}

void Bus::invalidate_direct_mem_ptr(int port, sc_dt::uint64 first, sc_dt::uint64 last) {
    const Route& route = *std::ranges::find(routes_, port, &Route::port);
    last = std::min<std::uint64_t>(last, route.size - 1);
    for (unsigned initiator = 0; first <= last && initiator < socket.size(); ++initiator) {
        socket[initiator]->invalidate_direct_mem_ptr(route.base + first, route.base + last);
    }
}

bool Bus::is_memory(std::uint64_t address) const {
    const Route* route = decode(address, 1);
    return route != nullptr && route->kind == Kind::memory;
}

const Bus::Route* Bus::decode(std::uint64_t address, std::uint64_t length) const {
    const auto after = std::ranges::upper_bound(routes_, address, {}, &Route::base);
    if (after == routes_.begin()) {
        return nullptr;
    }
    const Route& route = after[-1];
    const std::uint64_t offset = address - route.base;
    return offset < route.size && length <= route.size - offset ? &route : nullptr;
}

}  // namespace pqvp::models
