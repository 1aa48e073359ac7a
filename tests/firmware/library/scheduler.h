/* Tasks in turn, each for a time slice of random length. */
#pragma once

#include <stdbool.h>

enum { TASKS = 3 };

/* The tasks must not return. */
_Noreturn void run_tasks(void (*const tasks[TASKS])(void));

static inline void yield(void) {
    __asm__ volatile("ecall" ::: "memory");
}

extern volatile unsigned preemptions;

/* For the planted bug. */
extern bool ignores_lock;
