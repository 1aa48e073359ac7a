#include "cosim/blocks/field_processor/common_block.h"

#include "models/hecc/hecc.h"
#include "models/regs/hecc_regs.h"

namespace pqvp::cosim {

BlockType hecc_block() {
    return field_processor_block(
        {.name = "hecc",
         .description = "Kummer ladders, and other formulas over 128-bit primes",
         .layout = &regs::hecc::layout,
         .parameters = models::hecc_parameters()},
        models::hecc_machine);
}

}  // namespace pqvp::cosim
