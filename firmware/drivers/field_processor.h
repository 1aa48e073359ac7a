/* The field processors, `sike` and `hecc`.
 *
 * A session loads an image from `pqvp microcode`, and ends by wiping the block. After a call fails,
 * the others do nothing, and field_close() gives the error. No time here depends on an element or
 * on the scalar. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "drivers/accel.h"
#include "drivers/regs/field_processor_regs.h"

typedef struct {
    uint32_t format;
    uint32_t params; /* Of the block that it is scheduled for. */
    uint32_t source_size;
    uint32_t prime_bits;
    uint32_t first_constant;
    uint32_t constants;
    uint32_t program_words;
    uint32_t scalar_size; /* Of the block's register. */
    uint32_t routines[8];
    uint8_t data[]; /* The formulas, the prime, the constants and the program. */
} field_image;

typedef struct {
    field_processor_regs* block;
    const field_image* image;
    accel_status status;
} field_session;

field_session field_open(accelerator_regs* block, const field_image* image);

/* Wipes the block, and gives the first error of the session. */
accel_status field_close(field_session* session);

/* The scalar is little-endian, and zeros fill the register above it. */
void field_set_scalar(field_session* session, const void* scalar, size_t size);

/* Elements are little-endian, with as many bytes as the prime has, and follow without a gap.
 * Writing gives false if an element was not below the prime. That one is stored as 0, and the
 * session goes on. */
bool field_write(field_session* session, unsigned first, const void* elements, unsigned count);
void field_read(field_session* session, unsigned first, void* elements, unsigned count);

/* Sleeps until the routine has returned. */
void field_run(field_session* session, unsigned routine);
