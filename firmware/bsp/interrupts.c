#include "bsp/interrupts.h"

#include <assert.h>

#define MTIMECMP ((volatile uint32_t*)(BOARD_CLINT + 0x4000))
#define MTIME ((volatile uint32_t*)(BOARD_CLINT + 0xbff8))

#define CAUSE_TIMER 0x80000007u
#define CAUSE_EXTERNAL 0x8000000bu

/* Not 0, where a board may have memory. */
#define NO_HANDLER 0xfffffffcu

static interrupt_handler* source_handlers[BOARD_PLIC_SOURCES];
static interrupt_handler* timer_handler;

static void serve_source(unsigned source) {
    if (source_handlers[source] != 0) {
        source_handlers[source]();
        plic_complete(source);
    } else if (source != 0) {
        /* A driver sleeps on this one and polls its device. Left on, it would trap for ever. */
        plic_complete(source);
        plic_disable(source);
    }
}

__attribute__((interrupt("machine"), aligned(4), used)) static void on_trap(void) {
    const uint32_t cause = CSR_READ(mcause);
    if (cause == CAUSE_EXTERNAL) {
        serve_source(plic_claim());
    } else if (cause == CAUSE_TIMER) {
        CSR_CLEAR(mie, MIE_TIMER);
        timer_handler();
    } else {
        /* The instruction faults again with no handler, so the crash report shows it as it was. */
        CSR_WRITE(mtvec, NO_HANDLER);
    }
}

/* For a core such as Ibex, whose mtvec is always vectored, and aligned to 256 bytes. Twelve of
 * these jumps follow that boundary. */
extern const char trap_table[];
__asm__(
    ".pushsection .text.trap_table, \"ax\"; .option push; .option norvc; .option norelax\n"
    ".balign 4; trap_table: .rept 63 + 12; j on_trap; .endr\n"
    ".option pop; .popsection");

static void take_traps(void) {
    const uint32_t were_enabled = interrupts_hold();
    CSR_WRITE(mtvec, on_trap);
    if (CSR_READ(mtvec) != (uintptr_t)on_trap) {
        CSR_WRITE(mtvec, (((uintptr_t)trap_table + 255) & ~255u) | 1);
    }
    interrupts_restore(were_enabled);
}

void interrupt_attach(unsigned source, interrupt_handler* handler) {
    assert(source > 0 && source < BOARD_PLIC_SOURCES);
    source_handlers[source] = handler;
    take_traps();
    plic_enable(source);
}

uint64_t timer_now(void) {
    for (;;) {
        const uint32_t high = MTIME[1];
        const uint32_t low = MTIME[0];
        if (high == MTIME[1]) {
            return (uint64_t)high << 32 | low;
        }
    }
}

void timer_call_at(uint64_t time, interrupt_handler* handler) {
    CSR_CLEAR(mie, MIE_TIMER);
    timer_handler = handler;
    MTIMECMP[0] = (uint32_t)time;
    MTIMECMP[1] = (uint32_t)(time >> 32);
    take_traps();
    CSR_SET(mie, MIE_TIMER);
}
