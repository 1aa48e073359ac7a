#pragma once

#include <cstdint>

#include "models/common/cycle.h"
#include "models/common/mapped_register.h"

namespace pqvp::models {

/// A device.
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
    RegisterTarget* target = nullptr;  ///< Null if there is no such way.
    MappedRegister* mapped = nullptr;  ///< A shorter one, if the target is a Peripheral.
    std::uint32_t offset = 0;
    Cycles request_latency = 0;
    Cycles response_latency = 0;
};

}  // namespace pqvp::models
