#include <inttypes.h>
#include <stdio.h>

#include "crc32_regs.h"
#include "drivers/accel.h"

int main(void) {
    static const char message[] = "123456789";
    uint32_t crc = 0;

    CRC32->opcode = CRC32_OPCODE_CHECKSUM;
    CRC32->length = sizeof message - 1;
    if (accel_run(&CRC32->header, message, sizeof message - 1, &crc, sizeof crc) != ACCEL_OK) {
        return 1;
    }
    printf("crc32 %08" PRIx32 "\n", crc);
    return 0;
}
