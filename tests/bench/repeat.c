/* Stands in for a scheme's self-test, through the linker's --wrap, and runs it ROUNDS times. */
#include <stdbool.h>

#ifndef ROUNDS
#define ROUNDS 1
#endif

bool self_test(void) __asm__("__real_harness_self_test");
bool repeated_self_test(void) __asm__("__wrap_harness_self_test");

bool repeated_self_test(void) {
    bool passed = true;
    for (unsigned round = 0; round < ROUNDS; ++round) {
        passed &= self_test();
    }
    return passed;
}
