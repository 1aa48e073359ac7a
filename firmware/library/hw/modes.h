#pragma once

#include "drivers/keccak.h"
#include "pqvp/hash.h"

static inline keccak_mode mode_of(pqvp_hash_function function) {
    static const uint8_t modes[] = {[PQVP_SHA3_256] = KECCAK_MODE_SHA3_256,
                                    [PQVP_SHA3_512] = KECCAK_MODE_SHA3_512,
                                    [PQVP_SHAKE128] = KECCAK_MODE_SHAKE128,
                                    [PQVP_SHAKE256] = KECCAK_MODE_SHAKE256};
    return modes[function];
}
