#include "backend.h"
#include "bsp/needs.h"
#include "drivers/keccak.h"
#include "drivers/regs/sike_regs.h"
#include "sike_microcode.h"

enum { KEY_ELEMENTS = 6, COMPLEX_ELEMENTS = 2 };

static field_session sike;

void sike_begin(void) {
    NEEDS_BLOCK(keccak);
    NEEDS_AT_LEAST(sike.bits, SIKE_BITS);
    NEEDS_AT_LEAST(dma.channels, DMA_DRAIN + 1);
    sike = field_open(&SIKE->header, SIKE_IMAGE);
}

bool sike_end(void) {
    accel_zeroize(&KECCAK->header);
    return field_close(&sike) == ACCEL_OK;
}

void sike_shake256(void* output, size_t output_size, const void* message, size_t size) {
    if (sike.status == ACCEL_OK) {
        sike.status = keccak_hash(KECCAK_MODE_SHAKE256, output, output_size, message, size);
    }
}

static void set_scalar(sike_side side, const uint8_t* scalar) {
    field_set_scalar(&sike, scalar, side == SIDE_2 ? SIKE_SCALAR2_BYTES : SIKE_SCALAR3_BYTES);
}

void sike_public_key(sike_side side, uint8_t* key, const uint8_t* scalar) {
    field_write(&sike, SIKE_BASIS, sike_bases[side], KEY_ELEMENTS);
    field_write(&sike, SIKE_OTHER, sike_bases[side == SIDE_2 ? SIDE_3 : SIDE_2], KEY_ELEMENTS);
    set_scalar(side, scalar);
    field_run(&sike, side == SIDE_2 ? SIKE_PUBLIC2 : SIKE_PUBLIC3);
    field_read(&sike, SIKE_KEY, key, KEY_ELEMENTS);
}

void sike_shared_secret(sike_side side, uint8_t* j, const uint8_t* scalar, const uint8_t* key) {
    field_write(&sike, SIKE_BASIS, key, KEY_ELEMENTS);
    set_scalar(side, scalar);
    field_run(&sike, side == SIDE_2 ? SIKE_SHARED2 : SIKE_SHARED3);
    field_read(&sike, SIKE_J, j, COMPLEX_ELEMENTS);
}

static bool is_zero(unsigned address) {
    uint32_t words[(COMPLEX_ELEMENTS * SIKE_ELEMENT_BYTES + 3) / 4] = {0};
    field_read(&sike, address, words, COMPLEX_ELEMENTS);
    uint32_t any = 0;
    for (size_t i = 0; i < sizeof words / sizeof *words; ++i) {
        any |= words[i];
    }
    return any == 0;
}

bool sike_key_is_sound(const uint8_t* key) {
    if (!field_write(&sike, SIKE_BASIS, key, KEY_ELEMENTS)) {
        return false;
    }
    field_run(&sike, SIKE_CHECK_KEY);
    return is_zero(SIKE_ZEROS) && is_zero(SIKE_ZEROS + COMPLEX_ELEMENTS) && !is_zero(SIKE_NONZERO);
}
