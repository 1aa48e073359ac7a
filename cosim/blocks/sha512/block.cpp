#include "cosim/blocks/sha256/block.h"

#include "cosim/golden/common/hashes.h"
#include "models/regs/sha512_regs.h"
#include "models/sha2/sha2.h"

namespace pqvp::cosim {

BlockType sha512_block() {
    return with_sha2_checks({.name = "sha512",
                             .description = "SHA-512",
                             .layout = &regs::sha512::layout,
                             .make_model = make<models::Sha512>},
                            golden::sha512);
}

}  // namespace pqvp::cosim
