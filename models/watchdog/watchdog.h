#pragma once

#include "models/controller/controller.h"
#include "models/regs/watchdog_regs.h"

namespace pqvp::models {

/// Asks for a reset after the cycle in which its count is 0. A feed in that cycle is too late.
class Watchdog final : public Controller {
public:
    [[nodiscard]] const regs::Layout& layout() const override { return regs::watchdog::layout; }
    [[nodiscard]] std::uint32_t read(std::uint32_t offset, Cycle now) const override;
    void write(std::uint32_t offset, std::uint32_t value, Cycle now) override;
    void reset(ResetCause /*cause*/) override { *this = {}; }
    [[nodiscard]] Outputs outputs(Cycle now) const override;
    [[nodiscard]] Cycle next_change(Cycle now) const override;

private:
    [[nodiscard]] bool enabled() const { return zero_at_ != never; }
    [[nodiscard]] std::uint32_t remaining(Cycle now) const;

    std::uint32_t timeout_ = ~0U;
    std::uint32_t warning_ = 0;
    Cycle zero_at_ = never;
    bool locked_ = false;
    bool expired_ = false;  ///< Before the latest write.
};

}  // namespace pqvp::models
