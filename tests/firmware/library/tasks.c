/* Three tasks sign, decapsulate and hash at once. The console gives the number of rounds, and then
 * "polling", "sleeping" or "unlocked". */
#include "bsp/interrupts.h"
#include "check.h"
#include "crypto/common/sha3.h"
#include "drivers/accel.h"
#include "pqvp/crypto.h"
#include "scheduler.h"

static uint8_t pk[PQVP_MLDSA44_PK_BYTES], sk[PQVP_MLDSA44_SK_BYTES];
static uint8_t ek[PQVP_MLKEM768_EK_BYTES], dk[PQVP_MLKEM768_DK_BYTES];
static uint8_t document[3000], document_digest[32];

static unsigned rounds;
static volatile unsigned done[TASKS];

static void finish_round(unsigned task) {
    ++done[task];
    if (done[0] >= rounds && done[1] >= rounds && done[2] >= rounds) {
        interrupts_disable();
        printf("%u preemptions\n", preemptions);
        exit(EXIT_SUCCESS);
    }
    while (done[task] >= rounds) {
        yield();
    }
}

static void signer(void) {
    for (uint8_t sig[PQVP_MLDSA44_SIG_BYTES];; finish_round(0)) {
        const uint8_t* message = document + done[0];
        CHECK(pqvp_mldsa44_sign(sig, message, 32, NULL, 0, sk) == 0);
        CHECK(pqvp_mldsa44_verify(sig, sizeof sig, message, 32, NULL, 0, pk) == 0);
    }
}

static void decapsulator(void) {
    for (uint8_t ct[PQVP_MLKEM768_CT_BYTES], sent[32], received[32];; finish_round(1)) {
        CHECK(pqvp_mlkem768_encaps(ct, sent, ek) == 0);
        CHECK(pqvp_mlkem768_decaps(received, ct, dk) == 0 && memcmp(sent, received, 32) == 0);
    }
}

static void hasher(void) {
    for (uint8_t digest[32];; finish_round(2)) {
        pqvp_hash_state state;
        const size_t cut = done[2] % sizeof document;
        CHECK(pqvp_hash_start(&state, PQVP_SHA3_256) == 0);
        CHECK(pqvp_hash_absorb(&state, document, cut) == 0);
        CHECK(pqvp_hash_absorb(&state, document + cut, sizeof document - cut) == 0);
        CHECK(pqvp_hash_squeeze(&state, digest, 32) == 0 &&
              memcmp(digest, document_digest, 32) == 0);
    }
}

int main(void) {
    char mode[16];
    CHECK(scanf("%u %15s", &rounds, mode) == 2);
    CHECK(pqvp_mldsa44_keypair(pk, sk) == 0 && pqvp_mlkem768_keypair(ek, dk) == 0);
    CHECK(pqvp_random(document, sizeof document) == 0);
    sha3_256(document_digest, document, sizeof document);
    accel_waits_by_interrupt = strcmp(mode, "sleeping") == 0;
    ignores_lock = strcmp(mode, "unlocked") == 0;
    run_tasks((void (*const[])(void)){signer, decapsulator, hasher});
}
