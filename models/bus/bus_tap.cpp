#include "models/bus/bus_tap.h"

#include <algorithm>
#include <utility>

#include "base/bytes.h"

namespace pqvp::models {

BusTap::BusTap(const sc_core::sc_module_name& name, const Clock& clock)
    : sc_module{name}, clock_{clock} {
    from_initiator.bind(*this);
    to_bus.bind(*this);
}

std::vector<BusTap::Access> BusTap::recent() const {
    std::vector<Access> accesses;
    for (std::uint64_t i = count_ - std::min(count_, ring_.size()); i < count_; ++i) {
        accesses.push_back(ring_[i % ring_.size()]);
    }
    return accesses;
}

void BusTap::listen(std::uint32_t first, std::uint32_t last,
                    std::function<void(const Access&)> listener) {
    first_heard_ = first;
    last_heard_ = last;
    listener_ = std::move(listener);
}

void BusTap::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const auto address = static_cast<std::uint32_t>(payload.get_address());
    const sc_core::sc_time start = delay;
    to_bus->b_transport(payload, delay);

    const ByteView data{payload.get_data_ptr(), std::min(payload.get_data_length(), 4U)};
    witness(payload.is_write(), address, static_cast<std::uint32_t>(load_little_endian(data)),
            payload.is_response_ok(), clock_.cycles_in(delay - start));
}

void BusTap::witness(bool is_write, std::uint32_t address, std::uint32_t data, bool ok,
                     Cycles duration) {
    cycles_ += duration;
    const Access& access = ring_[count_++ % ring_.size()] = {address, data, is_write, ok};
    if (address >= first_heard_ && address <= last_heard_) {
        listener_(access);
    }
}

unsigned BusTap::transport_dbg(tlm::tlm_generic_payload& payload) {
    return to_bus->transport_dbg(payload);
}

bool BusTap::get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant) {
    if (auto* request = payload.get_extension<RouteRequest>()) {
        request->route.witness = this;
    }
    return to_bus->get_direct_mem_ptr(payload, grant);
}

void BusTap::invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last) {
    from_initiator->invalidate_direct_mem_ptr(first, last);
}

tlm::tlm_sync_enum BusTap::nb_transport_fw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                           sc_core::sc_time& delay) {
    return to_bus->nb_transport_fw(payload, phase, delay);
}

tlm::tlm_sync_enum BusTap::nb_transport_bw(tlm::tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                           sc_core::sc_time& delay) {
    return from_initiator->nb_transport_bw(payload, phase, delay);
}

}  // namespace pqvp::models
