/* Hashes 400 bytes within a second memory, on a keccak block that is in no slot of the RTL. */
#include <stdio.h>

#include "bsp/marks.h"
#include "drivers/keccak.h"

#define FAR_KECCAK ((__typeof__(KECCAK))0x11000000)
#define SRAM ((uint8_t*)0x30000000)

enum { MESSAGE_SIZE = 400, DIGEST_SIZE = 4 };

int main(void) {
    uint8_t* digest = SRAM + MESSAGE_SIZE;
    memset(SRAM, 'a', MESSAGE_SIZE);
    FAR_KECCAK->opcode = KECCAK_OPCODE_HASH;
    FAR_KECCAK->mode = KECCAK_MODE_SHAKE128;
    FAR_KECCAK->input_length = MESSAGE_SIZE;
    FAR_KECCAK->output_length = DIGEST_SIZE;

    REGION_BEGIN(REGION_ENCAPS);
    const accel_status status =
        accel_run(&FAR_KECCAK->header, SRAM, MESSAGE_SIZE, digest, DIGEST_SIZE);
    REGION_END(REGION_ENCAPS);
    printf("%02x%02x%02x%02x\n", digest[0], digest[1], digest[2], digest[3]);
    return (int)status;
}
