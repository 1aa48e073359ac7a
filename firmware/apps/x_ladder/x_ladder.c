/* Formulas of one's own on `hecc`: prints x([scalar]P) for the curve of x_ladder.formulas. */
#include <inttypes.h>
#include <stdio.h>

#include "drivers/regs/hecc_regs.h"
#include "x_ladder_microcode.h"

int main(void) {
    static const uint32_t scalar[4] = {0x76543211, 0xfedcba98, 0x89abcdef, 0x81234567};
    static const uint32_t x[4] = {9};
    uint32_t result[4] = {0};

    field_session hecc = field_open(&HECC->header, X_LADDER_IMAGE);
    field_write(&hecc, X_LADDER_X, x, 1);
    field_set_scalar(&hecc, scalar, sizeof scalar);
    field_run(&hecc, X_LADDER_MULTIPLY);
    field_read(&hecc, X_LADDER_RESULT, result, 1);
    if (field_close(&hecc) != ACCEL_OK) {
        return 1;
    }

    for (int i = 3; i >= 0; --i) {
        printf("%08" PRIX32, result[i]);
    }
    putchar('\n');
    return 0;
}
