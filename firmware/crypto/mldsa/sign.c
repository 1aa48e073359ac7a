/* FIPS 204 over the backend's slots. The numbers of its algorithms stand before the functions. */
#include "api.h"
#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/common/randombytes.h"
#include "crypto/common/sha3.h"
#include "crypto/fips/backend.h"
#include "hints.h"

enum { K = MLDSA_K, L = MLDSA_L, BETA = MLDSA_TAU * MLDSA_ETA, REFUSED = -1 };

/* With a sound key, so many attempts all fail with a chance below 2^-256. The 814 of Appendix C, as
 * first published, fall short of that. */
enum { MAX_ATTEMPTS = 821 };

enum {
    SEED_BYTES = 32,
    LONG_SEED_BYTES = 64,
    COMMITMENT_BYTES = MLDSA_LAMBDA / 4,
    S_BYTES = POLY_BYTES(MLDSA_S_BITS),
    T0_BYTES = POLY_BYTES(MLDSA_T0_BITS),
    T1_BYTES = POLY_BYTES(MLDSA_T1_BITS),
    W1_BYTES = POLY_BYTES(MLDSA_W1_BITS),
    Z_BYTES = POLY_BYTES(MLDSA_Z_BITS),
};

/* Where the parts of the keys and the signature begin. Both keys start with rho. */
enum {
    PK_T1 = SEED_BYTES,
    SK_KEY = SEED_BYTES,
    SK_TR = SK_KEY + SEED_BYTES,
    SK_S = SK_TR + MLDSA_MU_BYTES,
    SK_T0 = SK_S + (L + K) * S_BYTES,
    SIGNATURE_Z = COMMITMENT_BYTES,
    SIGNATURE_HINTS = SIGNATURE_Z + L * Z_BYTES,
};

/* The slots. The vector is s1, y or z. Only signing goes past the first of W. */
enum { TERM, CHALLENGE, VECTOR, W = VECTOR + L, S1 = W + K, S2 = S1 + L, MATRIX = S2 + K };

/* A seed, with room for the two bytes that follow it. */
typedef struct {
    _Alignas(8) uint8_t bytes[LONG_SEED_BYTES + 2];
} indexed_seed;

static const uint8_t* with_nonce(indexed_seed* seed, unsigned nonce) {
    seed->bytes[LONG_SEED_BYTES] = (uint8_t)nonce;
    seed->bytes[LONG_SEED_BYTES + 1] = (uint8_t)(nonce >> 8);
    return seed->bytes;
}

typedef enum { SAMPLE, SAMPLE_AND_KEEP, KEPT } matrix_source;

/* sum = row i of the matrix times the vector. */
static void multiply_row(slot sum, const uint8_t rho[SEED_BYTES], unsigned i,
                         matrix_source source) {
    _Alignas(8) uint8_t seed[SEED_BYTES + 2];
    memcpy(seed, rho, SEED_BYTES);
    declassify(seed, SEED_BYTES); /* It is part of the public key. */
    seed[SEED_BYTES + 1] = (uint8_t)i;
    for (unsigned j = 0; j < L; ++j) {
        const slot entry = source == SAMPLE ? TERM : MATRIX + i * L + j;
        if (source != KEPT) {
            seed[SEED_BYTES] = (uint8_t)j;
            poly_sample_uniform(entry, seed);
        }
        if (j == 0) {
            poly_multiply(sum, entry, VECTOR);
        } else {
            poly_multiply_add(sum, entry, VECTOR + j, sum);
        }
    }
}

/* 29, and the transform */
static void sample_challenge(const uint8_t commitment[COMMITMENT_BYTES]) {
    _Alignas(8) uint8_t fields[POLY_N]; /* 1 - c */
    _Alignas(8) uint8_t block[SHAKE256_RATE];
    uint64_t signs;
    memset(fields, 1, sizeof fields);
    hash(HASH_SHAKE256, block, sizeof block, commitment, COMMITMENT_BYTES);
    declassify(block, sizeof block); /* The commitment is public. */
    memcpy(&signs, block, sizeof signs);

    size_t used = sizeof signs;
    for (unsigned i = POLY_N - MLDSA_TAU; i < POLY_N;) {
        if (used == sizeof block) {
            hash_more(block, sizeof block, NULL, 0);
            declassify(block, sizeof block); /* As above. */
            used = 0;
        }
        const unsigned j = block[used++];
        if (j <= i) {
            fields[i++] = fields[j];
            fields[j] = (uint8_t)(2 * (signs & 1));
            signs >>= 1;
        }
    }
    poly_unpack_centered(CHALLENGE, fields, 8, 1);
    poly_ntt(CHALLENGE, CHALLENGE);
}

static bool is_well_formed(const mldsa_message* message) {
    return message->context_size <= (message->form == MLDSA_PURE ? MLDSA_MAX_CONTEXT_BYTES : 0) &&
           (message->form != MLDSA_MU || message->size == MLDSA_MU_BYTES);
}

/* mu may be tr. */
static void represent(uint8_t* mu, const uint8_t* tr, const mldsa_message* message) {
    if (message->form == MLDSA_MU) {
        memcpy(mu, message->data, MLDSA_MU_BYTES);
        return;
    }
    hash(HASH_SHAKE256, NULL, 0, tr, MLDSA_MU_BYTES);
    if (message->form == MLDSA_PURE) {
        const uint8_t prefix[] = {0, (uint8_t)message->context_size};
        hash_more(NULL, 0, prefix, sizeof prefix);
        hash_more(NULL, 0, message->context, message->context_size);
    }
    hash_more(mu, MLDSA_MU_BYTES, message->data, message->size);
}

/* What the commitment is a hash of. */
typedef struct {
    _Alignas(8) uint8_t mu[MLDSA_MU_BYTES];
    uint8_t w1[K][W1_BYTES];
} commitment_input;

/* 1 and 6 */
int crypto_sign_keypair(uint8_t* pk, uint8_t* sk) {
    indexed_seed seed;
    if (randombytes(seed.bytes, SEED_BYTES) != 0) {
        return KEYPAIR_OUTCOME(REFUSED, pk, sk);
    }
    seed.bytes[SEED_BYTES] = K;
    seed.bytes[SEED_BYTES + 1] = L;

    backend_begin();
    hash(HASH_SHAKE256, pk, SEED_BYTES, seed.bytes, SEED_BYTES + 2);
    hash_more(seed.bytes, LONG_SEED_BYTES, NULL, 0);
    hash_more(sk + SK_KEY, SEED_BYTES, NULL, 0);
    memcpy(sk, pk, SEED_BYTES);

    for (unsigned j = 0; j < L; ++j) {
        poly_sample_bounded(VECTOR + j, with_nonce(&seed, j), MLDSA_ETA);
        poly_pack_centered(sk + SK_S + j * S_BYTES, VECTOR + j, MLDSA_S_BITS, MLDSA_ETA);
        poly_ntt(VECTOR + j, VECTOR + j);
    }
    for (unsigned i = 0; i < K; ++i) {
        multiply_row(W, pk, i, SAMPLE);
        poly_inverse_ntt(W, W);
        poly_sample_bounded(TERM, with_nonce(&seed, L + i), MLDSA_ETA);
        poly_pack_centered(sk + SK_S + (L + i) * S_BYTES, TERM, MLDSA_S_BITS, MLDSA_ETA);
        poly_add(W, W, TERM);
        poly_power2round(pk + PK_T1 + i * T1_BYTES, sk + SK_T0 + i * T0_BYTES, W);
    }
    hash(HASH_SHAKE256, sk + SK_TR, MLDSA_MU_BYTES, pk, CRYPTO_PUBLICKEYBYTES);

    wipe(&seed, sizeof seed);
    return KEYPAIR_OUTCOME(backend_end(), pk, sk);
}

typedef struct {
    commitment_input transcript;
    indexed_seed mask_seed;
    hint_bits hints;
} signing_state;

/* Leaves y in the vector and w in W, both transformed. */
static void commit(uint8_t* commitment, signing_state* state, const uint8_t* sk, unsigned kappa) {
    for (unsigned j = 0; j < L; ++j) {
        poly_expand_mask(VECTOR + j, with_nonce(&state->mask_seed, kappa + j), MLDSA_Z_BITS);
        poly_ntt(VECTOR + j, VECTOR + j);
    }
    const matrix_source source = POLY_MATRIX_SLOTS == 0 ? SAMPLE
                                 : kappa == 0           ? SAMPLE_AND_KEEP
                                                        : KEPT;
    for (unsigned i = 0; i < K; ++i) {
        multiply_row(W + i, sk, i, source);
        poly_inverse_ntt(TERM, W + i);
        poly_high_bits(state->transcript.w1[i], TERM, MLDSA_W1_BITS);
    }
    hash(HASH_SHAKE256, commitment, COMMITMENT_BYTES, &state->transcript, sizeof state->transcript);
    /* That of a rejected attempt is a hash of values that are never used, and tells nothing. */
    declassify(commitment, COMMITMENT_BYTES);
}

/* Leaves z in the vector, and the hints in `state`. False if the attempt is rejected.
 *
 * Which check rejects may be known: the chance of each does not depend on s1 or s2, and t0 need
 * not be secret. */
static bool respond(signing_state* state, const uint8_t* sk) {
    for (unsigned i = 0; i < K; ++i) {
        poly_multiply_subtract(W + i, CHALLENGE, S2 + i, W + i);
        poly_inverse_ntt(W + i, W + i);
        if (declassified(poly_low_bits_reach(W + i, MLDSA_GAMMA2 - BETA, MLDSA_W1_BITS))) {
            return false;
        }
    }
    for (unsigned j = 0; j < L; ++j) {
        poly_multiply_add(VECTOR + j, CHALLENGE, S1 + j, VECTOR + j);
        poly_inverse_ntt(VECTOR + j, VECTOR + j);
        if (declassified(poly_reaches(VECTOR + j, MLDSA_GAMMA1 - BETA))) {
            return false;
        }
    }
    for (unsigned i = 0; i < K; ++i) {
        poly_unpack_centered(TERM, sk + SK_T0 + i * T0_BYTES, MLDSA_T0_BITS, 1 << 12);
        poly_ntt(TERM, TERM);
        poly_multiply(TERM, CHALLENGE, TERM);
        poly_inverse_ntt(TERM, TERM);
        if (declassified(poly_reaches(TERM, MLDSA_GAMMA2))) {
            return false;
        }
        /* After the first check, w - c s2 has the high bits of w. */
        poly_add(TERM, W + i, TERM);
        poly_make_hint(state->hints.bytes[i], TERM, state->transcript.w1[i], MLDSA_W1_BITS);
    }
    return declassified(hints_count(&state->hints) <= MLDSA_OMEGA);
}

/* 7 */
int mldsa_sign_with(uint8_t* signature, const mldsa_message* message, const uint8_t* sk,
                    const uint8_t rnd[MLDSA_RND_BYTES]) {
    if (!is_well_formed(message)) {
        return wipe_if_failed(REFUSED, signature, CRYPTO_BYTES);
    }
    signing_state state;
    backend_begin();
    represent(state.transcript.mu, sk + SK_TR, message);
    hash(HASH_SHAKE256, NULL, 0, sk + SK_KEY, SEED_BYTES);
    hash_more(NULL, 0, rnd, MLDSA_RND_BYTES);
    hash_more(state.mask_seed.bytes, LONG_SEED_BYTES, state.transcript.mu, MLDSA_MU_BYTES);
    for (unsigned i = 0; i < L + K; ++i) {
        poly_unpack_centered(S1 + i, sk + SK_S + i * S_BYTES, MLDSA_S_BITS, MLDSA_ETA);
        poly_ntt(S1 + i, S1 + i);
    }

    bool accepted = false;
    for (unsigned kappa = 0; !accepted && kappa < L * MAX_ATTEMPTS; kappa += L) {
        commit(signature, &state, sk, kappa);
        sample_challenge(signature);
        accepted = respond(&state, sk);
    }
    if (accepted) {
        for (unsigned j = 0; j < L; ++j) {
            poly_pack_centered(signature + SIGNATURE_Z + j * Z_BYTES, VECTOR + j, MLDSA_Z_BITS,
                               MLDSA_GAMMA1);
        }
        declassify(&state.hints, sizeof state.hints); /* They are part of the signature. */
        hints_pack(signature + SIGNATURE_HINTS, &state.hints);
    }

    wipe(&state, sizeof state);
    const int failure = backend_end();
    return wipe_if_failed(failure != 0 || accepted ? failure : REFUSED, signature, CRYPTO_BYTES);
}

/* 2 */
int mldsa_sign_hedged(uint8_t* signature, const mldsa_message* message, const uint8_t* sk) {
    _Alignas(8) uint8_t rnd[MLDSA_RND_BYTES];
    if (!is_well_formed(message) || randombytes(rnd, sizeof rnd) != 0) {
        return wipe_if_failed(REFUSED, signature, CRYPTO_BYTES);
    }
    const int status = mldsa_sign_with(signature, message, sk, rnd);
    wipe(rnd, sizeof rnd);
    return status;
}

int mldsa_sign_deterministic(uint8_t* signature, const mldsa_message* message, const uint8_t* sk) {
    static const uint8_t zeros[MLDSA_RND_BYTES];
    return mldsa_sign_with(signature, message, sk, zeros);
}

/* 8 */
static bool is_valid(const uint8_t* signature, const mldsa_message* message, const uint8_t* pk) {
    hint_bits hints;
    if (!hints_unpack(&hints, signature + SIGNATURE_HINTS)) {
        return false;
    }
    for (unsigned j = 0; j < L; ++j) {
        poly_unpack_centered(VECTOR + j, signature + SIGNATURE_Z + j * Z_BYTES, MLDSA_Z_BITS,
                             MLDSA_GAMMA1);
        if (poly_reaches(VECTOR + j, MLDSA_GAMMA1 - BETA)) {
            return false;
        }
        poly_ntt(VECTOR + j, VECTOR + j);
    }
    sample_challenge(signature);

    commitment_input transcript;
    hash(HASH_SHAKE256, transcript.mu, MLDSA_MU_BYTES, pk, CRYPTO_PUBLICKEYBYTES);
    represent(transcript.mu, transcript.mu, message);
    for (unsigned i = 0; i < K; ++i) {
        multiply_row(W, pk, i, SAMPLE);
        poly_unpack_t1(TERM, pk + PK_T1 + i * T1_BYTES);
        poly_ntt(TERM, TERM);
        poly_multiply_subtract(W, CHALLENGE, TERM, W);
        poly_inverse_ntt(W, W);
        poly_use_hint(transcript.w1[i], W, hints.bytes[i], MLDSA_W1_BITS);
    }
    _Alignas(8) uint8_t commitment[COMMITMENT_BYTES];
    hash(HASH_SHAKE256, commitment, sizeof commitment, &transcript, sizeof transcript);
    return !ct_differ(commitment, signature, sizeof commitment);
}

/* 3 */
int mldsa_verify(const uint8_t* signature, size_t size, const mldsa_message* message,
                 const uint8_t* pk) {
    if (size != CRYPTO_BYTES || !is_well_formed(message)) {
        return REFUSED;
    }
    backend_begin();
    const bool valid = is_valid(signature, message, pk);
    const int failure = backend_end();
    return failure != 0 ? failure : valid ? 0 : REFUSED;
}

int crypto_sign(uint8_t* sm, size_t* smlen, const uint8_t* m, size_t mlen, const uint8_t* sk) {
    memmove(sm + CRYPTO_BYTES, m, mlen);
    const int status =
        mldsa_sign_hedged(sm, &(mldsa_message){.data = sm + CRYPTO_BYTES, .size = mlen}, sk);
    *smlen = status == 0 ? CRYPTO_BYTES + mlen : 0;
    return wipe_if_failed(status, sm + CRYPTO_BYTES, mlen);
}

int crypto_sign_open(uint8_t* m, size_t* mlen, const uint8_t* sm, size_t smlen, const uint8_t* pk) {
    *mlen = 0;
    if (smlen < CRYPTO_BYTES) {
        return REFUSED;
    }
    const mldsa_message message = {.data = sm + CRYPTO_BYTES, .size = smlen - CRYPTO_BYTES};
    const int status = mldsa_verify(sm, CRYPTO_BYTES, &message, pk);
    if (status == 0) {
        memmove(m, message.data, message.size);
        *mlen = message.size;
    }
    return status;
}
