/* Calls the library as a program does. A letter on the console chooses how. */
#include "check.h"
#include "crypto/common/sha2.h"
#include "crypto/common/sha3.h"
#include "drivers/trng.h"
#include "sets.h"

/* Last, since it has macros for names of sha3.h. */
#include "adapters/mlkem_native_fips202.h"

/* Each lies at another odd address. */
static _Alignas(8) uint8_t memory[5][5000];
static uint8_t* const pk = memory[0] + 1;
static uint8_t* const sk = memory[1] + 3;
static uint8_t* const out = memory[2] + 5;
static uint8_t* const other = memory[3] + 7;
static uint8_t* const seed = memory[4] + 1;

static _Alignas(8) uint8_t pattern[40000];
static const uint8_t text[] = "message";
static const uint8_t context[] = "context";

static void print_digest(const uint8_t* data, size_t size) {
    uint8_t digest[32];
    sha3_256(digest, data, size);
    print_hex(digest, sizeof digest);
}

static void use_kem(const kem_set* set) {
    CHECK(set->keypair_from_seed(pk, sk, seed) == 0);
    print_digest(sk, set->dk_size);
    memset(out, 7, set->ct_size);
    CHECK(set->decaps(other, out, sk) == 0);
    print_hex(other, 32);

    CHECK(set->keypair(other, sk) == 0 && memcmp(other, pk, set->ek_size) != 0);
    CHECK(set->encaps(out, pk, other) == 0 && set->decaps(pk + 32, out, sk) == 0);
    CHECK(memcmp(pk, pk + 32, 32) == 0 && !is_zero(pk, 32));
}

static void use_dsa(const dsa_set* set) {
    CHECK(set->keypair_from_seed(pk, sk, seed) == 0);
    CHECK(set->sign_deterministic(out, text, 7, context, 7, sk) == 0);
    print_digest(out, set->sig_size);
    CHECK(set->sign(other, text, 7, context, 7, sk) == 0 && memcmp(other, out, 32) != 0);
    CHECK(set->verify(other, set->sig_size, text, 7, context, 7, pk) == 0);
    CHECK(set->verify(other, set->sig_size, text, 7, NULL, 0, pk) == PQVP_ERROR_SIGNATURE);
    CHECK(set->sign(out, text, 7, pattern, 256, sk) == PQVP_ERROR_INPUT);
    CHECK(is_zero(out, set->sig_size));

    CHECK(set->keypair(pk, sk) == 0 && set->check_sk(sk, set->sk_size) == 0);
    CHECK(set->check_sk(sk, set->sk_size - 1) == PQVP_ERROR_INPUT);
    const size_t in_each_part[] = {0, 64, 128, 800, set->sk_size - 1};
    for (unsigned i = 0; i < 5; ++i) {
        sk[in_each_part[i]] ^= 1;
        CHECK(set->check_sk(sk, set->sk_size) == PQVP_ERROR_INPUT);
        sk[in_each_part[i]] ^= 1;
    }
}

static void sign_in_other_forms(void) {
    enum { SIZE = PQVP_MLDSA44_SIG_BYTES };
    const uint8_t zeros[PQVP_MLDSA_RND_BYTES] = {0};
    uint8_t digest[64];
    CHECK(pqvp_mldsa44_keypair_from_seed(pk, sk, seed) == 0);

    sha512(digest, text, 7);
    pqvp_message hashed = {PQVP_MESSAGE_DIGEST, digest, 64, context, 7, PQVP_PREHASH_SHA2_512};
    CHECK(pqvp_mldsa44_sign_message(out, &hashed, sk, zeros) == 0);
    print_hex(out, 16);
    CHECK(pqvp_mldsa44_verify_message(out, SIZE, &hashed, pk) == 0);
    hashed.prehash = PQVP_PREHASH_SHA3_512;
    CHECK(pqvp_mldsa44_verify_message(out, SIZE, &hashed, pk) == PQVP_ERROR_SIGNATURE);
    hashed.prehash = PQVP_PREHASH_SHA2_256;
    CHECK(pqvp_mldsa44_sign_message(out, &hashed, sk, NULL) == PQVP_ERROR_INPUT);

    pqvp_hash_state parts;
    const pqvp_message mu = {.form = PQVP_MESSAGE_MU, .data = digest, .size = sizeof digest};
    CHECK(pqvp_mldsa44_start_signing(&parts, context, 7, sk) == 0);
    CHECK(pqvp_hash_absorb(&parts, text, 3) == 0 && pqvp_hash_absorb(&parts, text + 3, 4) == 0);
    CHECK(pqvp_hash_squeeze(&parts, digest, sizeof digest) == 0);
    CHECK(pqvp_mldsa44_sign_message(out, &mu, sk, zeros) == 0);
    print_hex(out, 16);
    CHECK(pqvp_mldsa44_start_verifying(&parts, context, 7, pk) == 0);
    CHECK(pqvp_hash_absorb(&parts, text, 7) == 0 && pqvp_hash_squeeze(&parts, digest, 64) == 0);
    CHECK(pqvp_mldsa44_verify_message(out, SIZE, &mu, pk) == 0);
    CHECK(pqvp_mldsa44_start_signing(&parts, pattern, 256, sk) == PQVP_ERROR_INPUT);
    CHECK(pqvp_hash_absorb(&parts, text, 7) == PQVP_ERROR_INPUT);
}

/* The four functions take turns, with parts that end before, at and after their blocks. */
static void hash_in_parts(void) {
    static const size_t parts[] = {0, 71, 1, 63, 1, 1, 31, 0, 168, 5, 20000};
    pqvp_hash_state states[4];
    size_t size = 0;
    for (unsigned f = 0; f < 4; ++f) {
        CHECK(pqvp_hash_start(&states[f], f) == 0);
    }
    for (unsigned i = 0; i < sizeof parts / sizeof *parts; size += parts[i++]) {
        for (unsigned f = 0; f < 4; ++f) {
            CHECK(pqvp_hash_absorb(&states[f], pattern + size, parts[i]) == 0);
            pqvp_hash_state snapshot = states[f];
            CHECK(pqvp_hash_squeeze(&snapshot, out, 32) == 0);
            CHECK(pqvp_hash(f, other, 32, pattern, size + parts[i]) == 0);
            CHECK(memcmp(out, other, 32) == 0);
        }
    }
    for (unsigned f = 0; f < 4; ++f) {
        size_t given = 0;
        for (unsigned i = 0; f >= PQVP_SHAKE128 && i < 10; given += parts[i++]) {
            CHECK(pqvp_hash_squeeze(&states[f], out + given, parts[i]) == 0);
        }
        CHECK(pqvp_hash_squeeze(&states[f], out + given, 31) == 0);
        print_hex(out, given + 31);
    }
    CHECK(pqvp_hash_squeeze(&states[PQVP_SHA3_256], out, 2) == PQVP_ERROR_INPUT);
    CHECK(pqvp_hash_absorb(&states[PQVP_SHAKE128], text, 1) == PQVP_ERROR_INPUT);
    CHECK(pqvp_hash_squeeze(&states[PQVP_SHAKE128], out, 8) == PQVP_ERROR_INPUT && is_zero(out, 8));
    CHECK(pqvp_hash(4, out, 1, text, 1) == PQVP_ERROR_INPUT);
}

static void hash_for_mlkem_native(void) {
    enum { ROW = 3 * SHAKE128_RATE };
    const uint8_t* in = pattern;
    mlk_shake128x4ctx state;
    mlk_shake128x4_init(&state);
    mlk_shake128x4_absorb_once(&state, in, in + 1, in + 2, in + 3, 34);
    for (unsigned at = 0, blocks = 2; blocks != 0; at += blocks-- * SHAKE128_RATE) {
        uint8_t* to = out + at;
        mlk_shake128x4_squeezeblocks(to, to + ROW, to + 2 * ROW, to + 3 * ROW, blocks, &state);
    }
    mlk_shake128x4_release(&state);
    mlk_shake256x4(pk, pk + 128, pk + 256, pk + 384, 128, in, in + 1, in + 2, in + 3, 33);
    for (unsigned way = 0; way < 4; ++way) {
        shake128(other, ROW, in + way, 34);
        CHECK(memcmp(other, out + way * ROW, ROW) == 0);
        shake256(other, 128, in + way, 33);
        CHECK(memcmp(other, pk + way * 128, 128) == 0);
    }
    mlk_sha3_256(out, in, 9);
    mlk_sha3_512(out + 32, in, 9);
    sha3_256(other, in, 9);
    sha3_512(other + 32, in, 9);
    CHECK(memcmp(out, other, 96) == 0 && is_zero(&state, sizeof state));
}

/* A length, and that many bytes. */
static size_t read_field(uint8_t* bytes) {
    unsigned size = 0;
    CHECK(scanf("%u", &size) == 1);
    for (unsigned i = 0, byte; i < size; bytes[i++] = (uint8_t)byte) {
        CHECK(scanf("%2x", &byte) == 1);
    }
    return size;
}

/* Steps are "i ENTROPY EXTRA", "r ENTROPY EXTRA" and "g SIZE EXTRA", up to a full stop. */
static void run_drbg(void) {
    pqvp_drbg drbg;
    for (char step; scanf(" %c", &step) == 1 && step != '.';) {
        if (step == 'g') {
            unsigned size = 0;
            CHECK(scanf("%u", &size) == 1);
            CHECK(pqvp_drbg_generate(&drbg, out, size, other, read_field(other)) == 0);
            print_hex(out, size);
        } else {
            read_field(seed);
            const size_t size = read_field(other);
            CHECK((step == 'i' ? pqvp_drbg_instantiate : pqvp_drbg_reseed)(&drbg, seed, other,
                                                                           size) == 0);
        }
    }
}

static void run_out_of_seeds(void) {
    pqvp_drbg drbg = {0};
    CHECK(pqvp_drbg_generate(&drbg, out, 1, NULL, 0) == PQVP_ERROR_ENTROPY);
    CHECK(pqvp_drbg_instantiate(&drbg, seed, pattern, 49) == PQVP_ERROR_INPUT);
    CHECK(pqvp_drbg_instantiate(&drbg, seed, NULL, 0) == 0);
    for (unsigned i = 0; i < PQVP_DRBG_RESEED_INTERVAL; ++i) {
        CHECK(pqvp_drbg_generate(&drbg, out, 8, NULL, 0) == 0 && pqvp_random(other, 8) == 0);
        trng_stop();
    }
    CHECK(pqvp_drbg_generate(&drbg, out, 8, NULL, 0) == PQVP_ERROR_ENTROPY && is_zero(out, 8));
    CHECK(pqvp_random(other, 8) == 0 && TRNG->control == TRNG_CONTROL_ENABLE);
    print_hex(other, 8);
}

static void lack_entropy(void) {
    memset(memory, 1, sizeof memory);
    CHECK(pqvp_mlkem768_keypair(pk, sk) == PQVP_ERROR_ENTROPY);
    CHECK(is_zero(pk, PQVP_MLKEM768_EK_BYTES) && is_zero(sk, PQVP_MLKEM768_DK_BYTES));
    CHECK(pqvp_mldsa44_keypair_from_seed(pk, sk, seed) == 0);
    CHECK(pqvp_mldsa44_sign(out, text, 7, NULL, 0, sk) == PQVP_ERROR_ENTROPY);
    CHECK(pqvp_mldsa44_sign_deterministic(out, text, 7, NULL, 0, sk) == 0);
}

/* What the harness does not run, for `pqvp leak`. */
static void use_secrets(void) {
    CHECK(pqvp_mldsa44_keypair(pk, sk) == 0 &&
          pqvp_mldsa44_check_sk(sk, PQVP_MLDSA44_SK_BYTES) == 0);
    CHECK(pqvp_mldsa44_sign(out, text, 7, context, 7, sk) == 0);
    CHECK(pqvp_mldsa44_verify(out, PQVP_MLDSA44_SIG_BYTES, text, 7, context, 7, pk) == 0);
    CHECK(pqvp_random(out, 200) == 0 && pqvp_random_reseed() == 0);
    pqvp_hash_state state;
    pqvp_hash_start(&state, PQVP_SHAKE256);
    CHECK(pqvp_hash_absorb(&state, out, 200) == 0 && pqvp_hash_squeeze(&state, out, 200) == 0);
}

int main(void) {
    for (size_t i = 0; i < sizeof pattern; ++i) {
        pattern[i] = (uint8_t)i;
    }
    memset(seed, 7, 64);
    switch (getchar()) {
        case 'a':
            for (unsigned i = 0; i < SETS; ++i) {
                use_kem(&kem_sets[i]);
                use_dsa(&dsa_sets[i]);
            }
            break;
        case 'd': run_drbg(); break;
        case 'e': lack_entropy(); break;
        case 'f': sign_in_other_forms(); break;
        case 'h': hash_in_parts(); break;
        case 'l': use_secrets(); break;
        case 'm': hash_for_mlkem_native(); break;
        case 'r': run_out_of_seeds(); break;
        default: return 2;
    }
    return 0;
}
