/* Control and status registers, by the assembler's names: CSR_READ(mcause). */
#pragma once

#include <stdint.h>

#define CSR_READ(name)                                      \
    __extension__({                                         \
        uint32_t value_;                                    \
        __asm__ volatile("csrr %0, " #name : "=r"(value_)); \
        value_;                                             \
    })
#define CSR_WRITE(name, value) __asm__ volatile("csrw " #name ", %0" ::"rK"(value) : "memory")
#define CSR_SET(name, bits) __asm__ volatile("csrs " #name ", %0" ::"rK"(bits) : "memory")
#define CSR_CLEAR(name, bits) __asm__ volatile("csrc " #name ", %0" ::"rK"(bits) : "memory")

#define CSR_READ_AND_CLEAR(name, bits)                                                      \
    __extension__({                                                                         \
        uint32_t value_;                                                                    \
        __asm__ volatile("csrrc %0, " #name ", %1" : "=r"(value_) : "rK"(bits) : "memory"); \
        value_;                                                                             \
    })

#define MSTATUS_MIE (1u << 3)
#define MIE_TIMER (1u << 7)
#define MIE_EXTERNAL (1u << 11)

/* CPU cycles since reset. */
static inline uint64_t cycle_count(void) {
    for (;;) {
        const uint32_t high = CSR_READ(mcycleh);
        const uint32_t low = CSR_READ(mcycle);
        if (high == CSR_READ(mcycleh)) {
            return (uint64_t)high << 32 | low;
        }
    }
}
