#pragma once

#include "cosim/blocks/controllers/rtl_controller.h"
#include "models/nonvolatile/cells.h"

namespace pqvp::cosim {

class RtlFlash final : public RtlController {
public:
    RtlFlash(const RtlContext& context, models::Controller& model,
             models::Controller::Wiring wiring, const models::Geometry& geometry);

private:
    [[nodiscard]] Outputs sample() const override;

    const std::uint8_t& program_ = bit("program_o");
    const std::uint8_t& erase_ = bit("erase_o");
    const std::uint32_t& address_ = word("address_o");
    const std::uint32_t& data_ = word("data_o");
    const std::uint8_t& irq_pin_ = bit("irq_o");
};

class RtlOtp final : public RtlController {
public:
    RtlOtp(const RtlContext& context, models::Controller& model, models::Controller::Wiring wiring,
           const models::Geometry& geometry, const models::Fuses& fuses);

private:
    void drive_inputs(Cycle /*now*/) override { locks_ = fuses_.locks(); }
    [[nodiscard]] Outputs sample() const override;

    const models::Fuses& fuses_;
    std::uint32_t& locks_ = word("locks_i");
    const std::uint8_t& program_ = bit("program_o");
    const std::uint32_t& address_ = word("address_o");
    const std::uint32_t& data_ = word("data_o");
    const std::uint32_t& hidden_ = word("hidden_o");
    const std::uint8_t& irq_pin_ = bit("irq_o");
};

class RtlWatchdog final : public RtlController {
public:
    RtlWatchdog(const RtlContext& context, models::Controller& model,
                models::Controller::Wiring wiring)
        : RtlController{context, model, std::move(wiring)} {}

private:
    [[nodiscard]] Outputs sample() const override {
        return {.irq = irq_pin_ != 0, .requests_reset = request_ != 0};
    }

    const std::uint8_t& irq_pin_ = bit("irq_o");
    const std::uint8_t& request_ = bit("reset_request_o");
};

class RtlResetController final : public RtlController {
public:
    RtlResetController(const RtlContext& context, models::Controller& model,
                       models::Controller::Wiring wiring)
        : RtlController{context, model, std::move(wiring)} {}

private:
    [[nodiscard]] Outputs sample() const override { return {.requests_reset = request_ != 0}; }
    void pull_reset(models::ResetCause cause) override;

    std::uint8_t& entering_ = bit("entering_i");
    std::uint8_t& cause_ = design().pin<std::uint8_t>("cause_i", 2);
    const std::uint8_t& request_ = bit("reset_request_o");
};

}  // namespace pqvp::cosim
