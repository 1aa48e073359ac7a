#include "cosim/blocks/controllers/devices.h"

#include <utility>

#include "models/reset_controller/reset_controller.h"

namespace pqvp::cosim {

using models::Pulse;

RtlFlash::RtlFlash(const RtlContext& context, models::Controller& model,
                   models::Controller::Wiring wiring, const models::Geometry& geometry)
    : RtlController{context, model, std::move(wiring)} {
    word("size_i") = geometry.size;
    word("sector_size_i") = geometry.sector_size;
    word("program_cycles_i") = static_cast<std::uint32_t>(geometry.program_cycles);
    word("erase_cycles_i") = static_cast<std::uint32_t>(geometry.erase_cycles);
}

RtlController::Outputs RtlFlash::sample() const {
    const Pulse pulse{erase_ != 0 ? Pulse::Kind::erase : Pulse::Kind::program, address_, data_};
    return {.irq = irq_pin_ != 0, .pulse = (program_ ^ erase_) != 0 ? pulse : Pulse{}};
}

RtlOtp::RtlOtp(const RtlContext& context, models::Controller& model,
               models::Controller::Wiring wiring, const models::Geometry& geometry,
               const models::Fuses& fuses)
    : RtlController{context, model, std::move(wiring)}, fuses_{fuses} {
    word("size_i") = geometry.size;
    word("program_cycles_i") = static_cast<std::uint32_t>(geometry.program_cycles);
}

RtlController::Outputs RtlOtp::sample() const {
    return {.irq = irq_pin_ != 0,
            .pulse = program_ != 0 ? Pulse{Pulse::Kind::program, address_, data_} : Pulse{},
            .hidden_regions = hidden_};
}

void RtlResetController::pull_reset(models::ResetCause cause) {
    cause_ = static_cast<std::uint8_t>(models::ResetController::code_of(cause));
    entering_ = 1;
    design().settle(ClockedDesign::off_clock);
    design().rise(ClockedDesign::off_clock);
    entering_ = 0;
}

}  // namespace pqvp::cosim
