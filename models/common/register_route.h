#pragma once

#include <cstdint>

#include "models/common/cycle.h"
#include "models/common/register_access.h"

namespace pqvp::models {

/// A device, or one register of it.
class RegisterTarget {
public:
    /// Performs an access that arrives in cycle `now`, and moves `now` past its response.
    virtual RegisterReply transfer(const RegisterAccess& access, Cycle& now) = 0;

protected:
    ~RegisterTarget() = default;
};

/// DMI for registers: the way to one address. An initiator may call the target in place of
/// b_transport, until DMI is invalidated. See RouteRequest.
struct RegisterRoute {
    /// A part on the way that would have seen the transport.
    class Witness {
    public:
        /// `data` is the first four bytes. As a struct, these would pass through memory, and stall.
        virtual void witness(bool is_write, std::uint32_t address, std::uint32_t data, bool ok,
                             Cycles duration) = 0;

    protected:
        ~Witness() = default;
    };

    RegisterTarget* target = nullptr;  ///< Null if there is no such way.
    std::uint32_t offset = 0;
    Cycles request_latency = 0;
    Cycles response_latency = 0;
    Witness* witness = nullptr;
};

}  // namespace pqvp::models
