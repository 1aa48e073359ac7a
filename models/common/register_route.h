#pragma once

#include <cstdint>
#include <systemc>
#include <tlm>

#include "models/common/cycle.h"

namespace pqvp::models {

class Target;

/// DMI for registers. An initiator attaches this to a DMI request for one address. If it comes back
/// with a target, the initiator may call Target::transfer() there in place of b_transport, until
/// DMI is invalidated. An interconnect that adds time to b_transport must add it here too, or not
/// pass the request on.
struct RegisterRoute final : tlm::tlm_extension<RegisterRoute> {
    /// A part on the way that would have seen the transport.
    class Witness {
    public:
        /// `data` is the first four bytes. As a struct, these would pass through memory, and stall.
        virtual void witness(bool is_write, std::uint32_t address, std::uint32_t data, bool ok,
                             const sc_core::sc_time& duration) = 0;

    protected:
        ~Witness() = default;
    };

    Target* target = nullptr;
    std::uint32_t offset = 0;
    Cycles request_latency = 0;
    Cycles response_latency = 0;
    Witness* witness = nullptr;

    [[nodiscard]] tlm::tlm_extension_base* clone() const override {
        return new RegisterRoute{*this};
    }
    void copy_from(const tlm::tlm_extension_base& other) override {
        *this = dynamic_cast<const RegisterRoute&>(other);
    }
};

}  // namespace pqvp::models
