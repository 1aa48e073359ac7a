#pragma once

#include <string_view>

#include "platform/analysis/leak/dma_taint.h"
#include "platform/soc/soc.h"

namespace pqvp::platform {

/// Subscribes to all that moves data. If the board has more than the CPU and the DMA model, it
/// throws an InputError that begins with `refusal`.
void follow_managers(Soc& soc, CpuTaint& cpu, DmaTaint& dma, std::string_view refusal);

}  // namespace pqvp::platform
