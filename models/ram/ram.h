#pragma once

#include <cstdint>
#include <span>

#include "base/bytes.h"
#include "models/common/link.h"

namespace pqvp::models {

/// A memory over cells that its owner keeps. It grants DMI.
class Ram : public sc_core::sc_module {
public:
    /// A read-only memory still takes debug writes, which is how it gets its content.
    enum class Access { read_write, read_only };

    OwnSocket<Ram> socket{"socket"};

    /// Each access takes `wait_states` cycles, whatever its length.
    Ram(const sc_core::sc_module_name& name, Clock& clock, std::span<std::uint8_t> cells,
        Access access = Access::read_write, Cycles wait_states = 0);

protected:
    /// Moves the data of a payload that has been found in order.
    virtual void move_data(tlm::tlm_generic_payload& payload, const sc_core::sc_time& delay);

    /// Stores what a debug write brings. False if it is refused.
    virtual bool load(std::uint32_t offset, ByteView bytes);

    virtual bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& grant);

    [[nodiscard]] const Clock& clock() const { return clock_; }

private:
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    unsigned transport_dbg(tlm::tlm_generic_payload& payload);
    void move_enabled_bytes(tlm::tlm_generic_payload& payload);

    [[nodiscard]] bool holds(const tlm::tlm_generic_payload& payload) const;
    [[nodiscard]] tlm::tlm_response_status response_to(
        const tlm::tlm_generic_payload& payload) const;

    Clock& clock_;
    std::span<std::uint8_t> cells_;
    Access access_;
    sc_core::sc_time latency_;
};

}  // namespace pqvp::models
