#pragma once

#include "platform/soc/part_type.h"

namespace pqvp::models {
class Slot;
}

// The types that pqvp brings.
namespace pqvp::platform {

PartType cpu_type();
PartType bus_type();
PartType ram_type();
PartType rom_type();
PartType flash_type();
PartType otp_type();
PartType dma_type();
PartType uart_type();
PartType clint_type();
PartType plic_type();
PartType trng_type();
PartType watchdog_type();
PartType reset_controller_type();
PartType finisher_type();
PartType stub_type();
PartType accelerator_type(const cosim::BlockType& block);

/// Binds the streams of an instance to the model of `dma`, once that is built.
void join_dma(Fabric& fabric, const std::string& name, models::Slot& slot);

/// Makes an instance from its `user_rtl`.
void build_user_rtl(Fabric& fabric, const Instance& instance);

}  // namespace pqvp::platform
