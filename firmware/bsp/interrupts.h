/* External interrupts, by PLIC source, and the timer.
 *
 * To sleep on a device with no handler: plic_enable() once; then wait_for_interrupt(),
 * plic_claim(), quieten the device, plic_complete(). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "bsp/board.h"
#include "bsp/csr.h"

#define PLIC_PRIORITY(source) BOARD_REGISTER(BOARD_PLIC + 4 * (source))
#define PLIC_PENDING(source) BOARD_REGISTER(BOARD_PLIC + 0x1000 + 4 * ((source) / 32))
#define PLIC_ENABLES(source) BOARD_REGISTER(BOARD_PLIC + 0x2000 + 4 * ((source) / 32))
#define PLIC_CLAIM BOARD_REGISTER(BOARD_PLIC + 0x200004)

static inline void plic_enable(unsigned source) {
    PLIC_PRIORITY(source) = 1;
    PLIC_ENABLES(source) |= 1u << source % 32;
    CSR_SET(mie, MIE_EXTERNAL);
}

static inline void plic_disable(unsigned source) {
    PLIC_ENABLES(source) &= ~(1u << source % 32);
}

/* The source that is asking, or 0. */
static inline unsigned plic_claim(void) {
    return PLIC_CLAIM;
}

static inline void plic_complete(unsigned source) {
    PLIC_CLAIM = source;
}

/* Returns once an enabled interrupt is pending, whether or not handlers may run. */
static inline void wait_for_interrupt(void) {
    __asm__ volatile("wfi" ::: "memory");
}

/* Whether handlers may run. They may not at the start. */
static inline void interrupts_enable(void) {
    CSR_SET(mstatus, MSTATUS_MIE);
}

static inline void interrupts_disable(void) {
    CSR_CLEAR(mstatus, MSTATUS_MIE);
}

/* Disables them, and gives what interrupts_restore() needs. */
static inline uint32_t interrupts_hold(void) {
    return CSR_READ_AND_CLEAR(mstatus, MSTATUS_MIE) & MSTATUS_MIE;
}

static inline void interrupts_restore(uint32_t were_enabled) {
    CSR_SET(mstatus, were_enabled);
}

typedef void interrupt_handler(void);

/* Enables the source. The handler must quieten its device; claim and completion are done for it. */
void interrupt_attach(unsigned source, interrupt_handler* handler);

/* In ticks of BOARD_TIMER_HZ. */
uint64_t timer_now(void);

/* Calls the handler once, at that time. It replaces any earlier request. */
void timer_call_at(uint64_t time, interrupt_handler* handler);

/* Whether a load from this register works, which tells if the board has that device. */
bool device_present(const volatile void* address);

/* The same for a constant address, and also on a core with no traps: pqvp's loader puts the answer,
 * 0 or 1, in the address's place. */
#define BOARD_HAS(address)                                                       \
    __extension__({                                                              \
        static const volatile void* const pqvp_board_has = (address);            \
        const uintptr_t answer_ =                                                \
            (uintptr_t) * (const volatile void* const volatile*)&pqvp_board_has; \
        answer_ <= 1 ? answer_ != 0 : device_present(address);                   \
    })
