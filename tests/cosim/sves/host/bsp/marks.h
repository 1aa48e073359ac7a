/* Stands in for the firmware's header on the host, which has no marks. */
#pragma once

#include <stdint.h>

static inline uint32_t declassified(uint32_t value) {
    return value;
}
