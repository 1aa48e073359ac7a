/* Runs each operation, and then looks for its secrets in the stack, the slots and the blocks.
 * The exit status is the number of finds. */
#include <stdio.h>
#include <string.h>

#include "api.h"
#include "crypto/common/randombytes.h"
#include "crypto/common/sha3.h"
#ifdef BACKEND_HW
#include "drivers/ntt.h"
#else
#include "crypto/fips/sw.h"
#endif

enum { STACK_WORDS = 4096 };

static uint32_t dead_stack[STACK_WORDS];
static uint8_t coins[128], derived[128], pk[CRYPTO_PUBLICKEYBYTES], sk[CRYPTO_SECRETKEYBYTES];
static int finds;

int randombytes(uint8_t* output, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        output[i] = coins[i] = (uint8_t)(coins[i] * 5 + 37 * i + 11);
    }
    return 0;
}

static void report(const char* what) {
    printf("left behind: %s\n", what);
    ++finds;
}

static void check_backend(void) {
#ifdef BACKEND_HW
    NTT->opcode = NTT_OPCODE_FORWARD_NTT;
    NTT->a = 0;
    accel_start(&NTT->header);
    if (accel_wait(&NTT->header) != ACCELERATOR_ERROR_BAD_STATE) {
        report("a slot");
    }
    if (keccak_resume(NULL, 0, NULL, 0) != ACCELERATOR_ERROR_BAD_STATE) {
        report("the sponge");
    }
#else
    for (int i = 0; i < 4 * POLY_N; ++i) {
        if (poly_slots[i / POLY_N][i % POLY_N] != 0) {
            report("a slot");
            return;
        }
    }
#endif
}

/* Inline, so that no frame of its own covers what the last call left. */
static inline __attribute__((always_inline)) void after(int status) {
    volatile uint32_t* top;
    __asm__ volatile("mv %0, sp" : "=r"(top)::"memory");
    for (int i = 0; i < STACK_WORDS; ++i) {
        dead_stack[i] = top[i - STACK_WORDS];
        top[i - STACK_WORDS] = 0;
    }
    finds += status != 0;
    check_backend();
}

/* Any aligned word of the secret counts, so that spilled registers are found too. */
static int appears(const uint8_t* secret, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, secret + at, sizeof word);
        for (int i = 0; i < STACK_WORDS; ++i) {
            if (dead_stack[i] == word) {
                return 1;
            }
        }
    }
    return 0;
}

static void look_for(const char* what, const uint8_t* secret, size_t size) {
    if (appears(secret, size)) {
        report(what);
    }
}

static __attribute__((noinline)) int forget_to_wipe(void) {
    _Alignas(4) uint8_t secret[32];
    randombytes(secret, sizeof secret);
    __asm__ volatile("" ::"r"(secret) : "memory");
    return 0;
}

int main(void) {
    after(forget_to_wipe());
    if (!appears(coins, 32)) {
        puts("the search is blind");
        return 1;
    }
#ifdef MLKEM_K
    static uint8_t ct[CRYPTO_CIPHERTEXTBYTES], ss[CRYPTO_BYTES];
    after(crypto_kem_keypair(pk, sk));
    look_for("d and z", coins, 64);
    coins[32] = MLKEM_K;
    sha3_512(derived, coins, 33);
    look_for("sigma", derived + 32, 32);

    after(crypto_kem_enc(ct, ss, pk));
    sha3_256(coins + 32, pk, sizeof pk);
    sha3_512(derived, coins, 64);
    look_for("m", coins, 32);
    look_for("K and r", derived, 64);

    after(0); /* Clears what our own hashing left. */
    after(crypto_kem_dec(ss, ct, sk));
    look_for("m'", coins, 32);
    look_for("K' and r'", derived, 64);
    look_for("z", sk + sizeof sk - 32, 32);
#else
    static uint8_t signature[CRYPTO_BYTES], mu[MLDSA_MU_BYTES];
    after(crypto_sign_keypair(pk, sk));
    look_for("xi", coins, 32);
    coins[32] = MLDSA_K;
    coins[33] = MLDSA_L;
    shake256(derived, 128, coins, 34);
    look_for("rho' and K", derived + 32, 96);

    after(0); /* Clears what our own hashing left. */
    after(mldsa_sign_hedged(signature, &(mldsa_message){MLDSA_MU, mu, sizeof mu, NULL, 0}, sk));
    look_for("rnd", coins, 32);
    look_for("K", sk + 32, 32);
    memcpy(derived, sk + 32, 32);
    memcpy(derived + 32, coins, 32);
    memcpy(derived + 64, mu, sizeof mu);
    shake256(derived, 64, derived, 128);
    look_for("rho''", derived, 64);
#endif
    return finds;
}
