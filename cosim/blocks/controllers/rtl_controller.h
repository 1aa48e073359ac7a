#pragma once

#include "cosim/blocks/system/rtl_device.h"
#include "models/common/interrupt_line.h"
#include "models/controller/controller.h"

namespace pqvp::cosim {

/// The RTL of a Controller, in lockstep with its model: each reply, and the output pins in each
/// cycle, must agree. Outputs that differ end the run, and do not reach what they are wired to.
class RtlController : public RtlDevice {
public:
    models::InterruptLine irq;

    /// At the edge of `now`.
    void reset(models::ResetCause cause, Cycle now);

    [[nodiscard]] std::uint64_t checked_accesses() const { return checked_accesses_; }

protected:
    using Outputs = models::Controller::Outputs;

    RtlController(const RtlContext& context, models::Controller& model,
                  models::Controller::Wiring wiring);

    [[nodiscard]] virtual Outputs sample() const = 0;

    /// Outside simulated time.
    virtual void pull_reset(models::ResetCause /*cause*/) { design().reset(); }

    [[nodiscard]] std::uint32_t& word(std::string_view name) {
        return design().pin<std::uint32_t>(name, 32);
    }

private:
    void before_edge(Cycle now, const PortEvents& events) final;
    void after_edge(Cycle now) final;
    void compare_reply(const models::RegisterReply& reply, Cycle now);

    models::Controller& model_;
    models::Controller::Wiring wiring_;
    models::RegisterAccess taken_;
    models::RegisterReply expected_;
    std::uint64_t checked_accesses_ = 0;
};

}  // namespace pqvp::cosim
