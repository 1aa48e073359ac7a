/* What all of the library's sources share. They include this first. */
#pragma once

/* The library has its own copies of what it takes from crypto/common, under its own prefix. */
#define aes256_ctr pqvp_aes256_ctr
#define cshake_init pqvp_cshake_init
#define ct_copy_if pqvp_ct_copy_if
#define ct_differ pqvp_ct_differ
#define keccak_f1600 pqvp_keccak_f1600
#define sponge_absorb pqvp_sponge_absorb
#define sponge_init pqvp_sponge_init
#define sponge_squeeze pqvp_sponge_squeeze

#include "bsp/marks.h"
#include "crypto/common/outcome.h"
#include "crypto/common/sha3.h"
#include "drivers/accel.h"
#include "pqvp/crypto.h"
#include "pqvp/port.h"

#ifdef PQVP_CRYPTO_SOFTWARE
enum { IN_SOFTWARE = true };
#else
enum { IN_SOFTWARE = false };
#endif

#define OUT_OF_LINE static __attribute__((noinline, unused))

static inline int error_of(accel_status status) {
    return status == ACCEL_OK          ? 0
           : status == ACCEL_TIMED_OUT ? PQVP_ERROR_TIMEOUT
                                       : PQVP_ERROR_HARDWARE;
}

/* Clears `size` bytes below the caller's frame. */
void pqvp_wipe_stack(size_t size);

/* Follows a call, out of line, that handled secrets within so much stack. Software spills them
 * anywhere. With the blocks they lie in a few buffers, which are wiped by name; but the handler
 * that aborted a block has saved our registers. */
static inline int leave_no_secrets(int status, size_t stack_size) {
    if (stack_size != 0 && (IN_SOFTWARE || __builtin_expect(status != 0, false))) {
        pqvp_wipe_stack(stack_size);
    }
    return status;
}

static inline size_t rate_of(pqvp_hash_function function) {
    return function == PQVP_SHAKE128   ? SHAKE128_RATE
           : function == PQVP_SHA3_512 ? SHA3_512_RATE
                                       : SHAKE256_RATE;
}
