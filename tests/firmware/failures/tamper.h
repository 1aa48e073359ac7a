/* Aborts or zeroizes a block from a timer interrupt, as a tamper sensor's handler would. */
#pragma once

#include "drivers/accel.h"

typedef struct {
    accelerator_regs* block;
    uint32_t control;
    uint32_t delay; /* In cycles. */
    bool waits_by_interrupt;
} tampering;

/* The interrupt comes `delay` cycles after this returns, give or take a constant. */
void tamper_arm(const tampering* plan);

/* Returns once the block is idle. */
void tamper_disarm(void);

/* Prints the complaint with the last plan, and ends the run with status 1. */
_Noreturn void tamper_fail(const char* subject, const char* complaint);
