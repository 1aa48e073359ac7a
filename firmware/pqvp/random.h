/* Random bytes, by CTR_DRBG of SP 800-90A, with AES-256 and no derivation function. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library's generator, which keys and signatures draw from. It takes a seed from the entropy
 * source at its first call, and again when PQVP_DRBG_RESEED_INTERVAL has passed.
 * A program may define a pqvp_random() of its own, which gives 0 or a negative error. */
int pqvp_random(void* output, size_t size);

/* Seeds it now: at boot, so that the first key need not wait, or for prediction resistance. */
int pqvp_random_reseed(void);

#define PQVP_DRBG_SEED_BYTES 48
#define PQVP_DRBG_MAX_REQUEST_BYTES 65536
#define PQVP_DRBG_RESEED_INTERVAL 1024 /* In requests. */

/* A generator of your own. One that is all zeros, as a failure of the block leaves it, gives
 * PQVP_ERROR_ENTROPY until it is instantiated. */
typedef struct {
    uint8_t key_and_v[PQVP_DRBG_SEED_BYTES];
    uint32_t reseed_counter;
} pqvp_drbg;

/* `entropy` must have full entropy. `extra` is the personalization string or the additional input,
 * of 0 to PQVP_DRBG_SEED_BYTES. */
int pqvp_drbg_instantiate(pqvp_drbg* drbg, const uint8_t entropy[PQVP_DRBG_SEED_BYTES],
                          const uint8_t* extra, size_t extra_size);
int pqvp_drbg_reseed(pqvp_drbg* drbg, const uint8_t entropy[PQVP_DRBG_SEED_BYTES],
                     const uint8_t* extra, size_t extra_size);
int pqvp_drbg_generate(pqvp_drbg* drbg, void* output, size_t size, const uint8_t* extra,
                       size_t extra_size);

void pqvp_drbg_wipe(pqvp_drbg* drbg);

#ifdef __cplusplus
}
#endif
