#pragma once

#include "platform/soc/part_type.h"

// The types that pqvp brings.
namespace pqvp::platform {

PartType cpu_type();
PartType bus_type();
PartType ram_type();
PartType rom_type();
PartType dma_type();
PartType uart_type();
PartType clint_type();
PartType plic_type();
PartType trng_type();
PartType finisher_type();
PartType stub_type();
PartType accelerator_type(const cosim::BlockType& block);

}  // namespace pqvp::platform
