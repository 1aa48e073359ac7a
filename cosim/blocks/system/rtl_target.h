#pragma once

#include <utility>

#include "models/common/target.h"

namespace pqvp::cosim {

/// An RtlDevice behind a TLM socket. Debug reads fail, since they would have to clock it.
template <typename Device>
class RtlTarget final : public models::Target {
public:
    template <typename... Args>
    RtlTarget(const sc_core::sc_module_name& name, models::Clock& soc_clock, Args&&... args)
        : Target{name, soc_clock}, device{std::forward<Args>(args)...} {}

    Device device;

private:
    models::RegisterReply transfer(const models::RegisterAccess& access, Cycle& now) override {
        return device.transfer(access, now);
    }
    models::RegisterReply peek(const models::RegisterAccess& /*access*/, Cycle /*now*/) override {
        return {.ok = false};
    }
};

}  // namespace pqvp::cosim
