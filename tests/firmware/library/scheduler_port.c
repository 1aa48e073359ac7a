/* The porting layer on the scheduler: a task that has to wait lets the others run. */
#include "bsp/interrupts.h"
#include "pqvp/port.h"
#include "scheduler.h"

/* Tickets, so that each task gets its turn. */
static unsigned next_ticket;
static volatile unsigned served;

bool pqvp_port_lock(void) {
    const uint32_t were_enabled = interrupts_hold();
    const unsigned ticket = next_ticket++;
    interrupts_restore(were_enabled);
    while (served != ticket && !ignores_lock) {
        yield();
    }
    return true;
}

void pqvp_port_unlock(void) {
    ++served;
}
