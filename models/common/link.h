#pragma once

#include <optional>
#include <systemc>
#include <tlm>

#include <tlm_utils/simple_target_socket.h>

#include "models/common/clock.h"

namespace pqvp::models {

/// Any TLM-2.0 socket with the base protocol.
using TargetSocket = tlm::tlm_base_target_socket_b<>;
using InitiatorSocket = tlm::tlm_base_initiator_socket_b<>;

/// Whether the byte enables, if there are any, let this byte of the data move.
inline bool is_enabled(const tlm::tlm_generic_payload& payload, unsigned index) {
    const unsigned char* enables = payload.get_byte_enable_ptr();
    return enables == nullptr ||
           enables[index % payload.get_byte_enable_length()] == TLM_BYTE_ENABLED;
}

/// Whether calls of this interface go straight into a part of ours, with no stranger between.
bool is_own(const tlm::tlm_fw_transport_if<>& target);
void declare_own(const tlm::tlm_fw_transport_if<>& target);

/// The target socket of a part that keeps time by a Clock, and so can be called ahead of the
/// kernel.
template <typename Module>
class OwnSocket : public tlm_utils::simple_target_socket<Module> {
public:
    explicit OwnSocket(const char* name) : tlm_utils::simple_target_socket<Module>{name} {
        declare_own(this->get_base_interface());
    }
};

/// An initiator's end of one binding. Only a link with a stranger at its other end pays for the
/// standard way.
class Link {
public:
    /// `index` is that of the binding, in a socket that has several.
    Link(Clock& clock, sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>& socket, int index = 0)
        : clock_{clock}, socket_{socket}, index_{index} {}

    /// Not before the end of elaboration.
    [[nodiscard]] bool is_own();

    /// A stranger is called with the kernel at the time of the access, and may wait. What it takes
    /// is rounded up to whole cycles. Afterwards `delay` counts from the kernel's new time.
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

    /// A RouteRequest stays behind if the target is a stranger, who might pass it on unaware.
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant);

    unsigned transport_dbg(tlm::tlm_generic_payload& payload) {
        return target().transport_dbg(payload);
    }

private:
    tlm::tlm_fw_transport_if<>& target() { return *socket_[index_]; }

    Clock& clock_;
    sc_core::sc_port_b<tlm::tlm_fw_transport_if<>>& socket_;
    int index_;
    std::optional<bool> is_own_;
};

}  // namespace pqvp::models
