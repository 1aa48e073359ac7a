/* How a program ends: through the test finisher. */
#include <signal.h>
#include <unistd.h>

#include "bsp/board.h"

enum { FINISHER_PASS = 0x5555, FINISHER_FAIL = 0x3333 };

void _exit(int status) {
    /* The host keeps 8 bits, and a failure must not look like success there. */
    const uint32_t code = status % 256 != 0 ? (uint32_t)status % 256 : 1;
    BOARD_REGISTER(BOARD_FINISHER) = status == 0 ? FINISHER_PASS : code << 16 | FINISHER_FAIL;
    for (;;) {
    }
}

/* abort() and a failed assert() end here. The trap gets them a crash report with a backtrace. */
int kill(pid_t process, int signal_number) {
    (void)process;
    (void)signal_number;
    __builtin_trap();
}

pid_t getpid(void) {
    return 1;
}
