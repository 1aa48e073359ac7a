#include "drivers/sves.h"

#include "bsp/marks.h"

static accel_status run(sves_opcode opcode, const void* input, size_t size, void* output,
                        size_t output_size) {
    SVES->opcode = opcode;
    SVES->length = size;
    return accel_run(&SVES->header, input, size, output, output_size);
}

accel_status sves_load_public_key(sves_parameter_set set, const uint8_t* key, size_t size) {
    SVES->parameter_set = set;
    return run(SVES_OPCODE_LOAD_PUBLIC_KEY, key, size, NULL, 0);
}

accel_status sves_load_private_key(const uint8_t* key, size_t size) {
    return run(SVES_OPCODE_LOAD_PRIVATE_KEY, key, size, NULL, 0);
}

accel_status sves_encrypt(uint8_t* ct, size_t ct_size, const uint8_t* b, size_t b_size,
                          const uint8_t* message, size_t size) {
    if (size > DMA_MAX_LENGTH) {
        return ACCELERATOR_ERROR_BAD_ARGUMENT;
    }
    const dma_descriptor text = {message, SVES, size, NULL};
    const dma_descriptor random = {b, SVES, b_size, size != 0 ? &text : NULL};
    dma_start_chain(DMA_FEED, &random);
    dma_drain(SVES, ct, ct_size);
    SVES->opcode = SVES_OPCODE_ENCRYPT;
    SVES->length = size;
    accel_start(&SVES->header);
    return accel_finish_into(&SVES->header, ct, ct_size);
}

accel_status sves_decrypt(uint8_t* text, size_t text_size, const uint8_t* ct, size_t ct_size) {
    /* The verdict is public. The time tells that and no more: all rejections take equally long. */
    declassify_time(SVES);
    return run(SVES_OPCODE_DECRYPT, ct, ct_size, text, text_size);
}
