#include "cosim/blocks/sves/checker.h"
#include "cosim/blocks/sves/generator.h"
#include "cosim/check/block_type.h"
#include "models/sves/sves.h"

namespace pqvp::cosim {

BlockType sves_block() {
    // With the defaults, the hashes fall short with a chance of 2^-140 at most.
    return {.name = "sves",
            .description = "NTRUEncrypt SVES encryption and decryption",
            .layout = &regs::sves::layout,
            .parameters = models::sves_parameters(),
            .make_model = make<models::Sves>,
            .make_checker = make<SvesChecker>,
            .make_generator = make<SvesGenerator>,
            .answers = {regs::sves::Error::rejected, regs::sves::Error::low_weight,
                        regs::sves::Error::too_few_hashes}};
}

}  // namespace pqvp::cosim
