/* The backend on the ntt and keccak blocks. Polynomials never leave the block but packed. */
#pragma once

#include "bsp/needs.h"
#include "drivers/ntt.h"
#include "library/backend.h"
#include "library/hw/modes.h"

enum { KEM = POLY_Q == 3329 };

static accel_status hash_failure;

static inline void backend_begin(void) {
    NEEDS_BLOCK(keccak);
    NEEDS_AT_LEAST(ntt.slots, POLY_SLOTS);
    NEEDS_AT_LEAST(dma.channels, DMA_PIPE + 1);
    hash_failure = ACCEL_OK;
    ntt_begin(KEM ? NTT_RING_KEM : NTT_RING_DSA);
}

static inline accel_status backend_end(void) {
    const accel_status failure = ntt_end();
    keccak_zeroize();
    return failure != ACCEL_OK ? failure : hash_failure;
}

__attribute__((cold)) OUT_OF_LINE void fail_hash(accel_status status, void* output, size_t size) {
    if (hash_failure == ACCEL_OK) {
        hash_failure = status;
    }
    if (size != 0) {
        memset(output, 0, size);
    }
}

static inline void hash(pqvp_hash_function function, void* output, size_t output_size,
                        const void* message, size_t size) {
    const accel_status status = keccak_hash(mode_of(function), output, output_size, message, size);
    if (status != ACCEL_OK) {
        fail_hash(status, output, output_size);
    }
}

static inline void hash_more(void* output, size_t output_size, const void* message, size_t size) {
    const accel_status status = keccak_resume(output, output_size, message, size);
    if (status != ACCEL_OK) {
        fail_hash(status, output, output_size);
    }
}

static inline void poly_ntt(slot result, slot a) {
    ntt_compute(NTT_OPCODE_FORWARD_NTT, result, a, 0, 0);
}

static inline void poly_inverse_ntt(slot result, slot a) {
    ntt_compute(NTT_OPCODE_INVERSE_NTT, result, a, 0, 0);
}

static inline void poly_add(slot result, slot a, slot b) {
    ntt_compute(NTT_OPCODE_ADD, result, a, b, 0);
}

static inline void poly_subtract(slot result, slot a, slot b) {
    ntt_compute(NTT_OPCODE_SUBTRACT, result, a, b, 0);
}

static inline void poly_multiply(slot result, slot a, slot b) {
    ntt_compute(NTT_OPCODE_MULTIPLY, result, a, b, 0);
}

static inline void poly_multiply_add(slot result, slot a, slot b, slot c) {
    ntt_compute(NTT_OPCODE_MULTIPLY_ADD, result, a, b, c);
}

static inline void poly_multiply_subtract(slot result, slot a, slot b, slot c) {
    ntt_compute(NTT_OPCODE_MULTIPLY_SUBTRACT, result, a, b, c);
}

static inline void poly_sample_uniform(slot result, const uint8_t seed[34]) {
    /* Three blocks do for 99% of ML-KEM's seeds. */
    ntt_expand(&(ntt_coding){NTT_OPCODE_SAMPLE_UNIFORM, result, 0, 0}, KECCAK_MODE_SHAKE128, seed,
               34, KEM ? 3 * SHAKE128_RATE : 5 * SHAKE128_RATE);
}

static inline void poly_sample_binomial(slot result, const uint8_t seed[33], unsigned eta) {
    ntt_expand(&(ntt_coding){NTT_OPCODE_SAMPLE_BINOMIAL, result, 0, eta}, KECCAK_MODE_SHAKE256,
               seed, 33, POLY_BYTES(2 * eta));
}

static inline void poly_sample_bounded(slot result, const uint8_t seed[66], unsigned eta) {
    /* So many blocks fall short for fewer than one seed in 2^128, which makes the time constant. */
    ntt_expand(&(ntt_coding){NTT_OPCODE_SAMPLE_BOUNDED, result, 0, eta}, KECCAK_MODE_SHAKE256, seed,
               66, eta == 2 ? 2 * SHAKE256_RATE : 3 * SHAKE256_RATE);
}

static inline void poly_expand_mask(slot result, const uint8_t seed[66], unsigned bits) {
    ntt_expand(&(ntt_coding){NTT_OPCODE_UNPACK_CENTERED, result, bits, 1U << (bits - 1)},
               KECCAK_MODE_SHAKE256, seed, 66, POLY_BYTES(bits));
}

static inline void load(ntt_coding coding, const uint8_t* bytes) {
    ntt_transfer(&coding, bytes, POLY_BYTES(coding.bits), NULL, 0);
}

static inline void store(uint8_t* bytes, ntt_coding coding) {
    ntt_transfer(&coding, NULL, 0, bytes, POLY_BYTES(coding.bits));
}

static inline void poly_unpack(slot result, const uint8_t* bytes) {
    load((ntt_coding){NTT_OPCODE_UNPACK, result, 12, 0}, bytes);
}

static inline void poly_pack(uint8_t* bytes, slot a) {
    store(bytes, (ntt_coding){NTT_OPCODE_PACK, a, 12, 0});
}

static inline void poly_decompress(slot result, const uint8_t* bytes, unsigned bits) {
    load((ntt_coding){NTT_OPCODE_DECOMPRESS, result, bits, 0}, bytes);
}

static inline void poly_compress(uint8_t* bytes, slot a, unsigned bits) {
    store(bytes, (ntt_coding){NTT_OPCODE_COMPRESS, a, bits, 0});
}

static inline void poly_unpack_centered(slot result, const uint8_t* bytes, unsigned bits,
                                        int32_t top) {
    load((ntt_coding){NTT_OPCODE_UNPACK_CENTERED, result, bits, (uint32_t)top}, bytes);
}

static inline void poly_pack_centered(uint8_t* bytes, slot a, unsigned bits, int32_t top) {
    store(bytes, (ntt_coding){NTT_OPCODE_PACK_CENTERED, a, bits, (uint32_t)top});
}

static inline void poly_unpack_t1(slot result, const uint8_t* bytes) {
    load((ntt_coding){NTT_OPCODE_UNPACK_T1, result, 10, 0}, bytes);
}

static inline void poly_power2round(uint8_t* t1, uint8_t* t0, slot a) {
    store(t1, (ntt_coding){NTT_OPCODE_PACK_T1, a, 10, 0});
    store(t0, (ntt_coding){NTT_OPCODE_PACK_T0, a, 13, 0});
}

static inline void poly_high_bits(uint8_t* w1, slot a, unsigned w1_bits) {
    store(w1, (ntt_coding){NTT_OPCODE_HIGH_BITS, a, w1_bits, 0});
}

static inline void poly_make_hint(uint8_t hint[32], slot a, const uint8_t* w1, unsigned w1_bits) {
    ntt_transfer(&(ntt_coding){NTT_OPCODE_MAKE_HINT, a, w1_bits, 0}, w1, POLY_BYTES(w1_bits), hint,
                 POLY_BYTES(1));
}

static inline void poly_use_hint(uint8_t* w1, slot a, const uint8_t hint[32], unsigned w1_bits) {
    ntt_transfer(&(ntt_coding){NTT_OPCODE_USE_HINT, a, w1_bits, 0}, hint, POLY_BYTES(1), w1,
                 POLY_BYTES(w1_bits));
}

static inline bool check(ntt_coding coding) {
    bool reached = false;
    ntt_transfer(&coding, NULL, 0, &reached, sizeof reached);
    return reached;
}

static inline bool poly_reaches(slot a, int32_t bound) {
    return check((ntt_coding){NTT_OPCODE_CHECK_NORM, a, 0, (uint32_t)bound});
}

static inline bool poly_low_bits_reach(slot a, int32_t bound, unsigned w1_bits) {
    return check((ntt_coding){NTT_OPCODE_CHECK_LOW_NORM, a, w1_bits, (uint32_t)bound});
}
