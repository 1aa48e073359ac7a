#include "bsp/needs.h"
#include "crypto/poly/poly.h"
#include "drivers/sort.h"

accel_status poly_error;

void poly_sample_fixed(uint8_t* digits, const uint8_t* coins, uint32_t count, uint32_t weight) {
    poly_note(sort_run(SORT_OPCODE_SAMPLE_FIXED, digits, coins, count, weight));
}

void poly_sample_short(uint8_t* digits, const uint32_t* words, uint32_t count, uint32_t weight) {
    poly_note(sort_run(SORT_OPCODE_SAMPLE_SHORT, digits, words, count, weight));
}

void hash_begin(keccak_mode mode, const void* data, size_t size) {
    poly_note(keccak_hash(mode, NULL, 0, data, size));
}

void hash_absorb(const void* data, size_t size) {
    hash_end(NULL, 0, data, size);
}

void hash_end(void* output, size_t output_size, const void* data, size_t size) {
    poly_note(keccak_resume(output, output_size, data, size));
}

int poly_finish(void) {
    NEEDS_BLOCK(keccak);
    NEEDS_AT_LEAST(polymul.capacity, POLY_MEMORY);
    NEEDS_AT_LEAST(dma.channels, DMA_DRAIN + 1);
    poly_note(polymul_status());
    keccak_zeroize();
    polymul_zeroize();
    return poly_take_error();
}
