/* What ML-KEM and ML-DSA ask of software or of the accelerators: hashes, and operations on
 * polynomials in numbered slots. The build chooses the ring by MLKEM_K or MLDSA_K.
 *
 * Byte strings may have any alignment. Only poly_sample_uniform() and poly_sample_bounded() take a
 * time that depends on data, and then only on which candidates they reject. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define POLY_N 256
#define POLY_BYTES(bits) (POLY_N / 8 * (size_t)(bits))

#ifdef MLKEM_K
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
#ifdef BACKEND_HW
#define POLY_MATRIX_SLOTS 0
#else
#define POLY_MATRIX_SLOTS (MLDSA_K * MLDSA_L)
#endif
#define POLY_SLOTS (2 * MLDSA_K + 2 * MLDSA_L + 2 + POLY_MATRIX_SLOTS)
#endif

typedef unsigned slot;

void backend_begin(void);

/* Wipes slots and sponge. Gives 0, or the error if an accelerator has failed since the beginning;
 * from such a failure on, all outputs are zeros. */
int backend_end(void);

typedef enum { HASH_SHA3_256, HASH_SHA3_512, HASH_SHAKE128, HASH_SHAKE256 } hash_function;

/* With no output, the message goes on in hash_more(). Sampling ends a hash. */
void hash(hash_function function, void* output, size_t output_size, const void* message,
          size_t size);

/* Absorbs more, and then squeezes more. Once a byte has been squeezed, `size` must be 0. */
void hash_more(void* output, size_t output_size, const void* message, size_t size);

/* A result may take the place of an operand. The factors of a product come straight from a
 * transform, a sampler or poly_unpack(), and no more than 16 terms are ever added up. */
void poly_ntt(slot result, slot a);
void poly_inverse_ntt(slot result, slot a);
void poly_add(slot result, slot a, slot b);
void poly_subtract(slot result, slot a, slot b);
void poly_multiply(slot result, slot a, slot b);
void poly_multiply_add(slot result, slot a, slot b, slot c);      /* c + a b */
void poly_multiply_subtract(slot result, slot a, slot b, slot c); /* c - a b */

/* SampleNTT or RejNTTPoly. */
void poly_sample_uniform(slot result, const uint8_t seed[34]);

/* For ML-KEM */
void poly_sample_binomial(slot result, const uint8_t seed[33], unsigned eta);
void poly_unpack(slot result, const uint8_t* bytes);
void poly_pack(uint8_t* bytes, slot a);
void poly_decompress(slot result, const uint8_t* bytes, unsigned bits);
void poly_compress(uint8_t* bytes, slot a, unsigned bits);

/* For ML-DSA. A centered field is `top` less the coefficient. `w1_bits` stands for gamma2. */
void poly_sample_bounded(slot result, const uint8_t seed[66], unsigned eta);
void poly_expand_mask(slot result, const uint8_t seed[66], unsigned bits);
void poly_unpack_centered(slot result, const uint8_t* bytes, unsigned bits, int32_t top);
void poly_pack_centered(uint8_t* bytes, slot a, unsigned bits, int32_t top);
void poly_unpack_t1(slot result, const uint8_t* bytes); /* Times 2^13. */
void poly_power2round(uint8_t* t1, uint8_t* t0, slot a);
void poly_high_bits(uint8_t* w1, slot a, unsigned w1_bits);
void poly_make_hint(uint8_t hint[32], slot a, const uint8_t* w1, unsigned w1_bits);
void poly_use_hint(uint8_t* w1, slot a, const uint8_t hint[32], unsigned w1_bits);

/* Whether the infinity norm of a, or of its low bits, is `bound` or more. */
bool poly_reaches(slot a, int32_t bound);
bool poly_low_bits_reach(slot a, int32_t bound, unsigned w1_bits);
