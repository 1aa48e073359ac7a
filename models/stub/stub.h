#pragma once

#include <functional>

#include "models/common/target.h"

namespace pqvp::models {

/// Stands in for a device that has no model. Every read gives one value, and writes are dropped.
class Stub final : public Target {
public:
    using Log = std::function<void(const RegisterAccess& access, Cycle now)>;

    Stub(const sc_core::sc_module_name& name, Clock& clock, std::uint32_t value, Log log)
        : Target{name, clock}, value_{value}, log_{std::move(log)} {}

private:
    RegisterReply transfer(const RegisterAccess& access, Cycle& now) override;
    RegisterReply peek(const RegisterAccess& access, Cycle now) override;

    std::uint32_t value_;
    Log log_;
};

}  // namespace pqvp::models
