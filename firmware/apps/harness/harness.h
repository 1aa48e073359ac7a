/* The main program of every scheme. Under `pqvp kat`, `cosim` and `leak` it runs the operations
 * that the host asks for. Run alone, it tests the scheme against itself. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "bsp/marks.h"

/* Aligned to 8 bytes. The size of an output is its room: one whose length varies must set it. */
typedef struct {
    uint8_t* data;
    size_t size;
} harness_field;

/* Takes fields in the order of the golden reference's operation, and marks its own region.
 * Returns 0, or anything else to refuse the input. */
typedef int harness_function(const harness_field* in, harness_field* out);

typedef struct {
    const char* name;
    harness_function* run;
} harness_operation;

/* A scheme defines these three, or gets them from its KIND. A table ends with an empty row. */
extern const char harness_scheme_name[];
extern const harness_operation harness_operations[];
bool harness_self_test(void);

/* A scheme of some KIND may add operations here. */
extern const harness_operation harness_extra_operations[];

/* For the self-test: the memory that the host would put its jobs in. Exits if it is too small. */
void* harness_scratch(size_t size);

/* Tells the host the size that the firmware was built for,
 * so that it refuses another parameter set. The statement makes a symbol, and no code. */
#define FIELD_SIZE(field, size) __asm__(".set pqvp_field_size." #field ", %0" ::"i"(size))

/* The value of `call`, whose cycles count for `region`. */
#define IN_REGION(region, call)     \
    __extension__({                 \
        REGION_BEGIN(region);       \
        const int status_ = (call); \
        REGION_END(region);         \
        status_;                    \
    })
