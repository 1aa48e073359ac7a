#pragma once

#include "models/controller/controller.h"
#include "models/regs/reset_controller_regs.h"

namespace pqvp::models {

/// Asks for a reset on behalf of firmware, and keeps a record through each reset.
class ResetController final : public Controller {
public:
    static regs::reset_controller::Cause code_of(ResetCause cause);

    [[nodiscard]] const regs::Layout& layout() const override {
        return regs::reset_controller::layout;
    }
    [[nodiscard]] std::uint32_t read(std::uint32_t offset, Cycle now) const override;
    void write(std::uint32_t offset, std::uint32_t value, Cycle now) override;
    void reset(ResetCause cause) override;
    [[nodiscard]] Outputs outputs(Cycle /*now*/) const override {
        return {.requests_reset = requested_};
    }
    [[nodiscard]] Cycle next_change(Cycle /*now*/) const override { return never; }

private:
    bool requested_ = false;
    regs::reset_controller::Cause cause_ = regs::reset_controller::Cause::power_on;
    std::uint32_t count_ = 0;
    std::uint32_t scratch_ = 0;
};

}  // namespace pqvp::models
