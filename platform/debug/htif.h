#pragma once

#include "platform/soc/soc.h"

namespace pqvp::platform {

/// If the image has the symbol `tohost`, a store of `status << 1 | 1` to it ends the run, as the
/// RISC-V ISA tests expect.
void attach_htif(Soc& soc, const ElfImage& image);

}  // namespace pqvp::platform
