#pragma once

#include <optional>

#include "models/common/cycle.h"
#include "models/common/register_access.h"

namespace pqvp::models {

/// A device's register port, for a caller that goes cycle by cycle and runs the agenda itself.
class RegisterPort {
public:
    virtual ~RegisterPort() = default;

    /// Shows a request from cycle `now` on, whose edge is still to come. There is one at a time.
    virtual void request(const RegisterAccess& access, Cycle now) = 0;

    /// The response, once the edge of the cycle that shows it has run.
    virtual std::optional<RegisterReply> reply(Cycle now) = 0;
};

}  // namespace pqvp::models
