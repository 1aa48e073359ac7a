/* FIPS 204 for MLDSA_SET, over the backend's slots. The numbers of its algorithms stand before the
 * functions. */
#pragma once

#include "library/message.h"
#include "library/mldsa_hints.h"
#include "library/mldsa_parameters.h"
#ifdef PQVP_CRYPTO_SOFTWARE
#include "library/sw/mldsa_coding.h"
#else
#include "library/hw/slots.h"
#endif

enum { K = MLDSA_K, L = MLDSA_L, BETA = MLDSA_TAU * MLDSA_ETA };

/* With a sound key, so many attempts all fail with a chance below 2^-256. The 814 of Appendix C, as
 * first published, fall short of that. */
enum { MAX_ATTEMPTS = 821 };

enum {
    SEED_BYTES = 32,
    LONG_SEED_BYTES = 64,
    MU_BYTES = PQVP_MLDSA_MU_BYTES,
    RND_BYTES = PQVP_MLDSA_RND_BYTES,
    COMMITMENT_BYTES = MLDSA_LAMBDA / 4,
    S_BYTES = POLY_BYTES(MLDSA_S_BITS),
    T0_BYTES = POLY_BYTES(MLDSA_T0_BITS),
    T1_BYTES = POLY_BYTES(MLDSA_T1_BITS),
    W1_BYTES = POLY_BYTES(MLDSA_W1_BITS),
    Z_BYTES = POLY_BYTES(MLDSA_Z_BITS),
};

/* Where the parts of the keys and the signature begin and end. Both keys start with rho. */
enum {
    PK_T1 = SEED_BYTES,
    PK_BYTES = PK_T1 + K * T1_BYTES,
    SK_KEY = SEED_BYTES,
    SK_TR = SK_KEY + SEED_BYTES,
    SK_S = SK_TR + MU_BYTES,
    SK_T0 = SK_S + (L + K) * S_BYTES,
    SK_BYTES = SK_T0 + K * T0_BYTES,
    SIGNATURE_Z = COMMITMENT_BYTES,
    SIGNATURE_HINTS = SIGNATURE_Z + L * Z_BYTES,
    SIGNATURE_BYTES = SIGNATURE_HINTS + MLDSA_OMEGA + K,
};

_Static_assert(PK_BYTES == MLDSA_BYTES(PK) && SK_BYTES == MLDSA_BYTES(SK) &&
                   SIGNATURE_BYTES == MLDSA_BYTES(SIG),
               "the sizes are those of pqvp/mldsa.h");

/* More than an operation uses, besides the large buffers of its own. */
enum { SECRET_STACK = 2048 };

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
    hash(PQVP_SHAKE256, block, sizeof block, commitment, COMMITMENT_BYTES);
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

/* mu may be tr. */
static void represent(uint8_t* mu, const uint8_t* tr, const pqvp_message* message) {
    if (message->form == PQVP_MESSAGE_MU) {
        memcpy(mu, message->data, MU_BYTES);
        return;
    }
    hash(PQVP_SHAKE256, NULL, 0, tr, MU_BYTES);
    if (message->form != PQVP_MESSAGE_FORMATTED) {
        const uint8_t prefix[] = {message->form == PQVP_MESSAGE_DIGEST,
                                  (uint8_t)message->context_size};
        hash_more(NULL, 0, prefix, sizeof prefix);
        hash_more(NULL, 0, message->context, message->context_size);
    }
    if (message->form == PQVP_MESSAGE_DIGEST) {
        const uint8_t identifier[] = PREHASH_IDENTIFIER(message->prehash);
        hash_more(NULL, 0, identifier, sizeof identifier);
    }
    hash_more(mu, MU_BYTES, message->data, message->size);
}

/* What the commitment is a hash of. */
typedef struct {
    _Alignas(8) uint8_t mu[MU_BYTES];
    uint8_t w1[K][W1_BYTES];
} commitment_input;

/* 6 */
OUT_OF_LINE int make_keys(uint8_t* pk, uint8_t* sk, const uint8_t xi[SEED_BYTES]) {
    indexed_seed seed;
    memcpy(seed.bytes, xi, SEED_BYTES);
    seed.bytes[SEED_BYTES] = K;
    seed.bytes[SEED_BYTES + 1] = L;
    hash(PQVP_SHAKE256, pk, SEED_BYTES, seed.bytes, SEED_BYTES + 2);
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
    hash(PQVP_SHAKE256, sk + SK_TR, MU_BYTES, pk, PK_BYTES);

    wipe(&seed, sizeof seed);
    return 0;
}

/* False if polynomial i of s1 and s2 is out of range. A key that fails is not used. */
static bool unpack_secret(slot result, const uint8_t* sk, unsigned i) {
    poly_unpack_centered(result, sk + SK_S + i * S_BYTES, MLDSA_S_BITS, MLDSA_ETA);
    return !declassified(poly_reaches(result, MLDSA_ETA + 1));
}

/* Makes t again from s1 and s2, and compares t0 and the hash of the public key. */
OUT_OF_LINE int check_secret_key(const uint8_t* sk) {
    _Alignas(8) uint8_t pk[PK_BYTES];
    _Alignas(8) uint8_t expected[T0_BYTES];
    bool in_range = true;
    uint32_t differs = 0;
    memcpy(pk, sk, SEED_BYTES);
    for (unsigned j = 0; j < L; ++j) {
        in_range &= unpack_secret(VECTOR + j, sk, j);
        poly_ntt(VECTOR + j, VECTOR + j);
    }
    for (unsigned i = 0; i < K; ++i) {
        multiply_row(W, sk, i, SAMPLE);
        poly_inverse_ntt(W, W);
        in_range &= unpack_secret(TERM, sk, L + i);
        poly_add(W, W, TERM);
        poly_power2round(pk + PK_T1 + i * T1_BYTES, expected, W);
        differs |= ct_differ(expected, sk + SK_T0 + i * T0_BYTES, T0_BYTES);
    }
    hash(PQVP_SHAKE256, expected, MU_BYTES, pk, PK_BYTES);
    differs |= ct_differ(expected, sk + SK_TR, MU_BYTES);
    wipe(expected, sizeof expected);
    return in_range && !declassified(differs) ? 0 : PQVP_ERROR_INPUT; /* The verdict. */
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
    hash(PQVP_SHAKE256, commitment, COMMITMENT_BYTES, &state->transcript, sizeof state->transcript);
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
OUT_OF_LINE int sign_internal(uint8_t* signature, const pqvp_message* message, const uint8_t* sk,
                              const uint8_t rnd[RND_BYTES]) {
    signing_state state;
    represent(state.transcript.mu, sk + SK_TR, message);
    hash(PQVP_SHAKE256, NULL, 0, sk + SK_KEY, SEED_BYTES);
    hash_more(NULL, 0, rnd, RND_BYTES);
    hash_more(state.mask_seed.bytes, LONG_SEED_BYTES, state.transcript.mu, MU_BYTES);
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
    return accepted ? 0 : PQVP_ERROR_INPUT;
}

/* 8 */
OUT_OF_LINE bool is_valid(const uint8_t* signature, const pqvp_message* message,
                          const uint8_t* pk) {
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
    hash(PQVP_SHAKE256, transcript.mu, MU_BYTES, pk, PK_BYTES);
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
    hash(PQVP_SHAKE256, commitment, sizeof commitment, &transcript, sizeof transcript);
    return !ct_differ(commitment, signature, sizeof commitment);
}

static int outcome_of_keys(int status, uint8_t* pk, uint8_t* sk) {
    declassify(pk, PK_BYTES); /* It is published. */
    return wipe_if_failed(wipe_if_failed(status, pk, PK_BYTES), sk, SK_BYTES);
}

int MLDSA(keypair_from_seed)(uint8_t* pk, uint8_t* sk, const uint8_t seed[32]) {
    return outcome_of_keys(OPERATION(make_keys(pk, sk, seed), SECRET_STACK), pk, sk);
}

/* 1 */
int MLDSA(keypair)(uint8_t* pk, uint8_t* sk) {
    _Alignas(8) uint8_t seed[SEED_BYTES];
    int status = pqvp_random(seed, sizeof seed);
    if (status == 0) {
        status = OPERATION(make_keys(pk, sk, seed), SECRET_STACK);
    }
    wipe(seed, sizeof seed);
    return outcome_of_keys(status, pk, sk);
}

int MLDSA(check_sk)(const uint8_t* sk, size_t size) {
    return size == SK_BYTES ? OPERATION(check_secret_key(sk), SECRET_STACK + PK_BYTES + T0_BYTES)
                            : PQVP_ERROR_INPUT;
}

static int sign_with(uint8_t* sig, const pqvp_message* message, const uint8_t* sk,
                     const uint8_t rnd[RND_BYTES]) {
    const int status = is_well_formed(message) ? OPERATION(sign_internal(sig, message, sk, rnd),
                                                           SECRET_STACK + sizeof(signing_state))
                                               : PQVP_ERROR_INPUT;
    declassify(sig, SIGNATURE_BYTES); /* It is sent. */
    return wipe_if_failed(status, sig, SIGNATURE_BYTES);
}

/* 2 and 4 */
int MLDSA(sign_message)(uint8_t* sig, const pqvp_message* message, const uint8_t* sk,
                        const uint8_t* rnd) {
    if (rnd != NULL) {
        return sign_with(sig, message, sk, rnd);
    }
    _Alignas(8) uint8_t drawn[RND_BYTES];
    int status = is_well_formed(message) ? pqvp_random(drawn, sizeof drawn) : PQVP_ERROR_INPUT;
    if (status == 0) {
        status = sign_with(sig, message, sk, drawn);
    }
    wipe(drawn, sizeof drawn);
    return wipe_if_failed(status, sig, SIGNATURE_BYTES);
}

int MLDSA(sign)(uint8_t* sig, const uint8_t* msg, size_t msg_size, const uint8_t* ctx,
                size_t ctx_size, const uint8_t* sk) {
    const pqvp_message message = pure_message(msg, msg_size, ctx, ctx_size);
    return MLDSA(sign_message)(sig, &message, sk, NULL);
}

int MLDSA(sign_deterministic)(uint8_t* sig, const uint8_t* msg, size_t msg_size, const uint8_t* ctx,
                              size_t ctx_size, const uint8_t* sk) {
    const uint8_t zeros[RND_BYTES] = {0};
    const pqvp_message message = pure_message(msg, msg_size, ctx, ctx_size);
    return sign_with(sig, &message, sk, zeros);
}

/* 3 and 5 */
int MLDSA(verify_message)(const uint8_t* sig, size_t sig_size, const pqvp_message* message,
                          const uint8_t* pk) {
    if (!is_well_formed(message)) {
        return PQVP_ERROR_INPUT;
    }
    return sig_size == SIGNATURE_BYTES
               ? OPERATION(is_valid(sig, message, pk) ? 0 : PQVP_ERROR_SIGNATURE, 0)
               : PQVP_ERROR_SIGNATURE;
}

int MLDSA(verify)(const uint8_t* sig, size_t sig_size, const uint8_t* msg, size_t msg_size,
                  const uint8_t* ctx, size_t ctx_size, const uint8_t* pk) {
    const pqvp_message message = pure_message(msg, msg_size, ctx, ctx_size);
    return MLDSA(verify_message)(sig, sig_size, &message, pk);
}

static int start_mu(pqvp_hash_state* mu, const uint8_t tr[MU_BYTES], const uint8_t* ctx,
                    size_t ctx_size) {
    uint8_t head[MU_BYTES + 2] = {[MU_BYTES + 1] = (uint8_t)ctx_size};
    memcpy(head, tr, MU_BYTES);
    pqvp_hash_start(mu, PQVP_SHAKE256);
    const int status = ctx_size <= PQVP_MAX_CONTEXT_BYTES ? pqvp_hash_absorb(mu, head, sizeof head)
                                                          : PQVP_ERROR_INPUT;
    return status == 0 ? pqvp_hash_absorb(mu, ctx, ctx_size) : status;
}

int MLDSA(start_signing)(pqvp_hash_state* mu, const uint8_t* ctx, size_t ctx_size,
                         const uint8_t* sk) {
    return wipe_if_failed(start_mu(mu, sk + SK_TR, ctx, ctx_size), mu, sizeof *mu);
}

int MLDSA(start_verifying)(pqvp_hash_state* mu, const uint8_t* ctx, size_t ctx_size,
                           const uint8_t* pk) {
    uint8_t tr[MU_BYTES];
    const int status = pqvp_hash(PQVP_SHAKE256, tr, sizeof tr, pk, PK_BYTES);
    return wipe_if_failed(status == 0 ? start_mu(mu, tr, ctx, ctx_size) : status, mu, sizeof *mu);
}
