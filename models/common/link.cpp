#include "models/common/link.h"

#include <set>

#include "models/common/route_request.h"

namespace pqvp::models {
namespace {

/// Sockets live until the simulation ends, and there is one simulation in a process.
std::set<const tlm::tlm_fw_transport_if<>*>& own_targets() {
    static std::set<const tlm::tlm_fw_transport_if<>*> targets;
    return targets;
}

}  // namespace

bool is_own(const tlm::tlm_fw_transport_if<>& target) {
    return own_targets().contains(&target);
}

void declare_own(const tlm::tlm_fw_transport_if<>& target) {
    own_targets().insert(&target);
}

bool Link::is_own() {
    if (!is_own_) {
        is_own_ = models::is_own(target());
    }
    return *is_own_;
}

void Link::b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    if (is_own()) {
        return target().b_transport(payload, delay);
    }
    const Clock::Visit visit{clock_, delay};
    const sc_core::sc_time start = sc_core::sc_time_stamp() + delay;
    target().b_transport(payload, delay);
    const sc_core::sc_time taken = std::max(sc_core::sc_time_stamp() + delay, start) - start;
    delay = start + clock_.to_time(clock_.cycles_for(taken)) - sc_core::sc_time_stamp();
}

bool Link::get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant) {
    if (!is_own() && payload.get_extension<RouteRequest>() != nullptr) {
        return false;
    }
    return target().get_direct_mem_ptr(payload, grant);
}

}  // namespace pqvp::models
