#include "cosim/blocks/field_processor/common_block.h"

#include "models/regs/sike_regs.h"
#include "models/sike/sike.h"

namespace pqvp::cosim {

BlockType sike_block() {
    return field_processor_block(
        {.name = "sike",
         .description = "isogeny walks; SIKE is broken, and only a workload",
         .layout = &regs::sike::layout,
         .parameters = models::sike_parameters()},
        models::sike_machine);
}

}  // namespace pqvp::cosim
