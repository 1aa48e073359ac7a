#include "backend.h"
#include "bsp/marks.h"
#include "bsp/needs.h"
#include "drivers/regs/hecc_regs.h"
#include "kummer_microcode.h"

bool kummer_ladder(uint8_t result[KUMMER_POINT_BYTES], const uint8_t scalar[KUMMER_SCALAR_BYTES],
                   const uint8_t point[KUMMER_POINT_BYTES]) {
    NEEDS_BLOCK(hecc);
    NEEDS_AT_LEAST(dma.channels, DMA_DRAIN + 1);
    field_session hecc = field_open(&HECC->header, KUMMER_IMAGE);
    uint32_t defect[KUMMER_ELEMENT_BYTES / 4] = {0};
    field_write(&hecc, KUMMER_POINT, point, 3);
    field_run(&hecc, KUMMER_UNWRAP);
    field_read(&hecc, KUMMER_DEFECT, defect, 1);

    const bool on_surface = (defect[0] | defect[1] | defect[2] | defect[3]) == 0;
    if (on_surface) {
        field_set_scalar(&hecc, scalar, KUMMER_SCALAR_BYTES);
        REGION_BEGIN(REGION_LADDER);
        field_run(&hecc, KUMMER_LADDER);
        REGION_END(REGION_LADDER);
        field_run(&hecc, KUMMER_WRAP);
        field_read(&hecc, KUMMER_RESULT, result, 3);
    }
    return field_close(&hecc) == ACCEL_OK && on_surface;
}
