#include "cosim/blocks/polymul/checker.h"
#include "cosim/blocks/polymul/generator.h"
#include "cosim/check/block_type.h"
#include "models/polymul/polymul.h"

namespace pqvp::cosim {

BlockType polymul_block() {
    return {.name = "polymul",
            .description = "polynomial products for Saber, NTRU, NTRU Prime and Round5",
            .layout = &regs::polymul::layout,
            .parameters = models::polymul_parameters(),
            .make_model = make<models::Polymul>,
            .make_checker = make<PolymulChecker>,
            .make_generator = make<PolymulGenerator>,
            // The longest product: 8192 rows of 8192 coefficients, on two multipliers.
            .patience = 1U << 25};
}

}  // namespace pqvp::cosim
