/* A constant-time test as libraries write them for Valgrind. */
#include <stdint.h>
#include <stdio.h>
#include <valgrind/memcheck.h>

static uint8_t key[4];
static volatile uint8_t table[256];

__attribute__((noipa)) static uint8_t substitute(uint8_t byte) {
    return table[byte];
}

__attribute__((noipa)) static void round_function(uint8_t byte) {
    table[0] = substitute(byte);
}

__attribute__((noipa)) static void sample(void) {
    round_function(key[1]);
    table[1] = 0;
}

__attribute__((noipa)) static void encrypt(void) {
    round_function(key[2]);
    table[2] = 0;
}

int main(void) {
    VALGRIND_MAKE_MEM_UNDEFINED(key, sizeof key);
    uint8_t parity = key[0] & 1;
    VALGRIND_MAKE_MEM_DEFINED(&parity, sizeof parity);
    (void)VALGRIND_CHECK_VALUE_IS_DEFINED(parity);
    for (int choice = getchar(); choice != '.'; choice = getchar()) {
        if (choice == 's') {
            sample();
        } else if (choice == 'e') {
            encrypt();
        } else {
            (void)VALGRIND_CHECK_MEM_IS_DEFINED(key, sizeof key);
        }
    }
    return RUNNING_ON_VALGRIND ? table[4 + parity] : 1;
}
