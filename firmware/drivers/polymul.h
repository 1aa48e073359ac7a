/* Polynomial arithmetic on the polymul block. Times depend on lengths alone.
 *
 * A command that touches no buffer returns while it still runs, and the next one waits for it. So
 * errors are collected: polymul_status() gives the first. After secrets, call polymul_zeroize(). */
#pragma once

#include "drivers/accel.h"
#include "drivers/regs/polymul_regs.h"

/* In the block's memory, counted in coefficients. */
typedef uint32_t polymul_address;

/* Takes an input x to (scale * x + offset + the addend's coefficient) mod modulus. */
typedef struct {
    uint32_t modulus;
    uint32_t source_modulus; /* If set, x is first taken to its centred residue. */
    int32_t scale;           /* 1 if not set. */
    int32_t offset;
    bool add;
    polymul_address addend;
} polymul_map;

/* How numbers lie in a byte string. Storing y gives the field (y * gain + bias) >> shift. */
typedef struct {
    polymul_format format;
    uint32_t width;
    uint32_t gain; /* 1 if not set. */
    uint32_t bias;
    uint32_t shift;
} polymul_coding;

/* The sum of `terms` products; the factors of each term follow those of the one before. */
typedef struct {
    polymul_ring ring;
    uint32_t degree;
    uint32_t terms; /* 1 if not set. */
    polymul_address left;
    polymul_address right;
} polymul_product;

/* Of `draws` 16-bit words x, the first `weight` that hit a zero at x / divisor make it +1 or -1. */
typedef struct {
    uint32_t modulus;
    uint32_t draws;
    uint32_t divisor;
    uint32_t weight;
} polymul_sampler;

#define POLYMUL_MAP(...) ((polymul_map){.modulus = __VA_ARGS__})
#define POLYMUL_BITS(...) ((polymul_coding){.format = POLYMUL_FORMAT_PLAIN, .width = __VA_ARGS__})
#define POLYMUL_TRITS ((polymul_coding){.format = POLYMUL_FORMAT_TRITS})
#define POLYMUL_BINOMIAL(bits) \
    ((polymul_coding){.format = POLYMUL_FORMAT_BINOMIAL, .width = (bits)})

/* Arguments are mostly constants, so that each inlined call is just its register writes. */
#define POLYMUL_INLINE __attribute__((always_inline)) static inline

/* Ends a computation: waits for the last command, and gives the first error since the last call.
 * A wipe between two commands of a computation is an error. */
accel_status polymul_status(void);

/* Waits for the last command. The computation goes on, and keeps its error. */
bool polymul_has_failed(void);

/* These start the command whose arguments are set. */
void polymul_start(void);
void polymul_run_fed(const void* input, size_t size);
void polymul_run_piped(accelerator_regs* producer, size_t size);
void polymul_run_drained(void* output, size_t size);

static inline void polymul_zeroize(void) {
    accel_zeroize(&POLYMUL->header);
}

POLYMUL_INLINE size_t polymul_coded_size(uint32_t count, polymul_coding coding) {
    return coding.format == POLYMUL_FORMAT_TRITS ? (count + 4) / 5 : (count * coding.width + 7) / 8;
}

POLYMUL_INLINE void polymul_set(polymul_opcode opcode, uint32_t count, polymul_map map) {
    POLYMUL->opcode = opcode;
    POLYMUL->count = count;
    POLYMUL->modulus = map.modulus;
    POLYMUL->offset = (uint32_t)map.offset;
    POLYMUL->add = map.add;
    if (map.add) {
        POLYMUL->addend = map.addend;
    }
    if (opcode != POLYMUL_OPCODE_MULTIPLY) {
        POLYMUL->source_modulus = map.source_modulus;
        POLYMUL->scale = map.scale != 0 ? (uint32_t)map.scale : 1;
    }
}

POLYMUL_INLINE void polymul_set_load(polymul_address to, uint32_t count, polymul_coding coding,
                                     polymul_map map) {
    polymul_set(POLYMUL_OPCODE_LOAD, count, map);
    POLYMUL->destination = to;
    POLYMUL->format = coding.format;
    POLYMUL->width = coding.width;
}

POLYMUL_INLINE void polymul_load(polymul_address to, const void* bytes, uint32_t count,
                                 polymul_coding coding, polymul_map map) {
    polymul_set_load(to, count, coding, map);
    polymul_run_fed(bytes, polymul_coded_size(count, coding));
}

/* Loads the output of a block that has been started, such as keccak. */
POLYMUL_INLINE void polymul_load_from(polymul_address to, accelerator_regs* producer,
                                      uint32_t count, polymul_coding coding, polymul_map map) {
    polymul_set_load(to, count, coding, map);
    polymul_run_piped(producer, polymul_coded_size(count, coding));
}

POLYMUL_INLINE void polymul_store(void* bytes, polymul_address from, uint32_t count,
                                  polymul_coding coding, polymul_map map) {
    polymul_set(POLYMUL_OPCODE_STORE, count, map);
    POLYMUL->source = from;
    POLYMUL->format = coding.format;
    POLYMUL->width = coding.width;
    POLYMUL->gain = coding.gain != 0 ? coding.gain : 1;
    POLYMUL->bias = coding.bias;
    POLYMUL->shift = coding.shift;
    polymul_run_drained(bytes, polymul_coded_size(count, coding));
}

/* The result may start at or below its source and its addend, but not inside them. */
POLYMUL_INLINE void polymul_combine(polymul_address to, polymul_address from, uint32_t count,
                                    polymul_map map) {
    polymul_set(POLYMUL_OPCODE_COMBINE, count, map);
    POLYMUL->destination = to;
    POLYMUL->source = from;
    polymul_start();
}

/* Every input is the coefficient that was at `from` before the call. */
POLYMUL_INLINE void polymul_spread(polymul_address to, polymul_address from, uint32_t count,
                                   polymul_map map) {
    polymul_set(POLYMUL_OPCODE_SPREAD, count, map);
    POLYMUL->destination = to;
    POLYMUL->source = from;
    polymul_start();
}

/* For a value below 32768. */
POLYMUL_INLINE void polymul_fill(polymul_address to, uint32_t count, uint16_t value) {
    polymul_set(POLYMUL_OPCODE_SPREAD, count, POLYMUL_MAP(65536, .offset = value));
    POLYMUL->scale = 0;
    POLYMUL->destination = to;
    POLYMUL->source = to;
    polymul_start();
}

/* Gives the first `count` coefficients, apart from both factors. The map cannot scale or centre. */
POLYMUL_INLINE void polymul_multiply(polymul_address to, polymul_product product, uint32_t count,
                                     polymul_map map) {
    polymul_set(POLYMUL_OPCODE_MULTIPLY, count, map);
    POLYMUL->destination = to;
    POLYMUL->source = product.left;
    POLYMUL->operand = product.right;
    POLYMUL->ring = product.ring;
    POLYMUL->degree = product.degree;
    POLYMUL->terms = product.terms != 0 ? product.terms : 1;
    polymul_start();
}

POLYMUL_INLINE void polymul_scatter(polymul_address to, const uint16_t* words, uint32_t count,
                                    polymul_sampler sampler) {
    POLYMUL->opcode = POLYMUL_OPCODE_SCATTER;
    POLYMUL->destination = to;
    POLYMUL->count = count;
    POLYMUL->modulus = sampler.modulus;
    POLYMUL->draws = sampler.draws;
    POLYMUL->divisor = sampler.divisor;
    POLYMUL->weight = sampler.weight;
    polymul_run_fed(words, sampler.draws * sizeof *words);
}
