#include "drivers/aes.h"

accel_status aes_load_key(const void* key, size_t size) {
    AES->opcode = AES_OPCODE_LOAD_KEY;
    AES->length = size;
    return accel_run(&AES->header, key, size, NULL, 0);
}

accel_status aes_keystream(void* output, size_t size, const uint8_t counter[AES_COUNTER_SIZE]) {
    AES->opcode = AES_OPCODE_KEYSTREAM;
    AES->length = size;
    return accel_run(&AES->header, counter, AES_COUNTER_SIZE, output, size);
}

accel_status aes_crypt(void* output, const void* input, size_t size,
                       const uint8_t counter[AES_COUNTER_SIZE]) {
    if (size == 0 || size > DMA_MAX_LENGTH) {
        return ACCELERATOR_ERROR_BAD_ARGUMENT;
    }
    const dma_descriptor text = {input, AES, size, NULL};
    const dma_descriptor head = {counter, AES, AES_COUNTER_SIZE, &text};
    dma_drain(AES, output, size);
    dma_start_chain(DMA_FEED, &head);
    aes_start(AES_OPCODE_CRYPT, size);
    return accel_finish_into(&AES->header, output, size);
}
