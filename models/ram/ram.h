#pragma once

#include <cstdint>
#include <span>
#include <systemc>
#include <tlm>

#include <tlm_utils/simple_target_socket.h>

namespace pqvp::models {

/// A memory with no wait states, over cells that its owner keeps. It grants DMI.
class Ram : public sc_core::sc_module {
public:
    /// A read-only memory still takes debug writes, which is how it gets its content.
    enum class Access { read_write, read_only };

    tlm_utils::simple_target_socket<Ram> socket{"socket"};

    Ram(const sc_core::sc_module_name& name, std::span<std::uint8_t> cells,
        Access access = Access::read_write);

protected:
    /// Moves the data of a payload that has been found in order.
    virtual void move_data(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay);

    virtual bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant);

private:
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    unsigned transport_dbg(tlm::tlm_generic_payload& payload);

    [[nodiscard]] bool holds(const tlm::tlm_generic_payload& payload) const;
    [[nodiscard]] tlm::tlm_response_status response_to(
        const tlm::tlm_generic_payload& payload) const;

    std::span<std::uint8_t> cells_;
    Access access_;
};

}  // namespace pqvp::models
