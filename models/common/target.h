#pragma once

#include <optional>
#include <systemc>
#include <tlm>

#include "base/bytes.h"
#include "models/common/link.h"
#include "models/common/register_route.h"

namespace pqvp::models {

/// The bytes must lie within one 32-bit word.
inline RegisterAccess to_register_access(bool is_write, std::uint64_t address, ByteView bytes) {
    const unsigned lane = address % 4;
    return {
        .is_write = is_write,
        .offset = static_cast<std::uint32_t>(address),
        .data = is_write ? static_cast<std::uint32_t>(load_little_endian(bytes) << (8 * lane)) : 0,
        .strobe = static_cast<std::uint8_t>(((1U << bytes.size()) - 1) << lane)};
}

/// The read or write in a payload, if it lies within one 32-bit word.
std::optional<RegisterAccess> to_register_access(const tlm::tlm_generic_payload& payload);

/// Sets the payload's response, and the data of a read.
void respond(tlm::tlm_generic_payload& payload, const RegisterReply& reply);

/// A device behind a TLM-2.0 socket, model or RTL. It turns a payload into a RegisterAccess for
/// each 32-bit word, one after the other.
class Target : public sc_core::sc_module, public RegisterTarget {
public:
    OwnSocket<Target> socket{"socket"};

protected:
    Target(const sc_core::sc_module_name& name, Clock& clock);

    /// For a RegisterRoute. Null if only transfer() can serve this offset.
    virtual MappedRegister* register_at(std::uint32_t /*offset*/) { return nullptr; }

    /// What a read would give in cycle `now`, with no side effect.
    virtual RegisterReply peek(const RegisterAccess& access, Cycle now) = 0;

    [[nodiscard]] Clock& clock() const { return clock_; }

private:
    void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    unsigned transport_dbg(tlm::tlm_generic_payload& payload);
    bool get_direct_mem_ptr(tlm::tlm_generic_payload& payload, tlm::tlm_dmi& refused);

    Clock& clock_;
};

}  // namespace pqvp::models
