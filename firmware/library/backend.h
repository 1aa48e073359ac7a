/* What ML-KEM and ML-DSA ask of software or of the accelerators: hashes, and operations on
 * polynomials in numbered slots. Each parameter set is compiled with its own copy of hw/slots.h or
 * sw/slots.h, which define these functions.
 *
 * Byte strings may have any alignment. Only poly_sample_uniform() and poly_sample_bounded() take a
 * time that depends on data, and then only on which candidates they reject. */
#pragma once

#include "library/internal.h"

#define POLY_N 256
#define POLY_BYTES(bits) (POLY_N / 8 * (size_t)(bits))

#ifdef MLKEM_SET
#define POLY_Q 3329
#define POLY_SLOTS (MLKEM_K + 2)
#define POLY_MATRIX_SLOTS 0
#elif defined BACKEND_KS
#define POLY_Q 8380417
#define POLY_SLOTS (MLDSA_L + 3) /* Enough to verify. */
#define POLY_MATRIX_SLOTS 0
#else
#define POLY_Q 8380417
/* Software keeps the matrix while it signs. The block samples it again, as fast as it would load.
 */
#define POLY_MATRIX_SLOTS (IN_SOFTWARE ? MLDSA_K * MLDSA_L : 0)
#define POLY_SLOTS (2 * MLDSA_K + 2 * MLDSA_L + 2 + POLY_MATRIX_SLOTS)
#endif

typedef unsigned slot;

static void backend_begin(void);

/* Wipes slots and sponge. Gives the status of an accelerator that has failed since the beginning;
 * from such a failure on, its outputs are zeros. */
static accel_status backend_end(void);

static inline bool begin_operation(void) {
    const bool has_lock = pqvp_port_lock();
    if (has_lock) {
        backend_begin();
    }
    return has_lock;
}

static inline int end_operation(int status, size_t secret_stack) {
    const accel_status failure = backend_end();
    pqvp_port_unlock();
    return leave_no_secrets(failure != ACCEL_OK ? error_of(failure) : status, secret_stack);
}

/* The status of `call`, which is OUT_OF_LINE and keeps its secrets within so much stack. */
#define OPERATION(call, secret_stack) \
    (begin_operation() ? end_operation(call, secret_stack) : PQVP_ERROR_BUSY)

/* With no output, the message goes on in hash_more(). Sampling ends a hash. */
static void hash(pqvp_hash_function function, void* output, size_t output_size, const void* message,
                 size_t size);

/* Absorbs more, and then squeezes more. Once a byte has been squeezed, `size` must be 0. */
static void hash_more(void* output, size_t output_size, const void* message, size_t size);

/* A result may take the place of an operand. The factors of a product come straight from a
 * transform, a sampler or poly_unpack(), and no more than 16 terms are ever added up. */
static void poly_ntt(slot result, slot a);
static void poly_inverse_ntt(slot result, slot a);
static void poly_add(slot result, slot a, slot b);
static void poly_multiply(slot result, slot a, slot b);
static void poly_multiply_add(slot result, slot a, slot b, slot c); /* c + a b */

/* SampleNTT or RejNTTPoly. */
static void poly_sample_uniform(slot result, const uint8_t seed[34]);

#ifdef MLKEM_SET
static void poly_subtract(slot result, slot a, slot b);
static void poly_sample_binomial(slot result, const uint8_t seed[33], unsigned eta);
static void poly_unpack(slot result, const uint8_t* bytes);
static void poly_pack(uint8_t* bytes, slot a);
static void poly_decompress(slot result, const uint8_t* bytes, unsigned bits);
static void poly_compress(uint8_t* bytes, slot a, unsigned bits);
#else
static void poly_multiply_subtract(slot result, slot a, slot b, slot c); /* c - a b */

/* A centered field is `top` less the coefficient. `w1_bits` stands for gamma2. */
static void poly_sample_bounded(slot result, const uint8_t seed[66], unsigned eta);
static void poly_expand_mask(slot result, const uint8_t seed[66], unsigned bits);
static void poly_unpack_centered(slot result, const uint8_t* bytes, unsigned bits, int32_t top);
static void poly_pack_centered(uint8_t* bytes, slot a, unsigned bits, int32_t top);
static void poly_unpack_t1(slot result, const uint8_t* bytes); /* Times 2^13. */
static void poly_power2round(uint8_t* t1, uint8_t* t0, slot a);
static void poly_high_bits(uint8_t* w1, slot a, unsigned w1_bits);
static void poly_make_hint(uint8_t hint[32], slot a, const uint8_t* w1, unsigned w1_bits);
static void poly_use_hint(uint8_t* w1, slot a, const uint8_t hint[32], unsigned w1_bits);

/* Whether the infinity norm of a, or of its low bits, is `bound` or more. */
static bool poly_reaches(slot a, int32_t bound);
static bool poly_low_bits_reach(slot a, int32_t bound, unsigned w1_bits);
#endif
