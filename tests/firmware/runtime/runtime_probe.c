/* Exercises the board support and crypto/common. A letter on the console chooses how. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

#include "bsp/interrupts.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/sha3.h"

static _Alignas(8) uint8_t pattern[512];
static volatile unsigned events;

static void print_hex(const uint8_t* bytes, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        printf("%02X", bytes[i]);
    }
    putchar('\n');
}

/* Each message is absorbed, and each output squeezed, in two odd parts. */
static void hashes(void) {
    uint8_t output[200];
    for (size_t size = 134; size < 170; ++size) {
        sponge state;
        cshake_init(&state, size % 2 ? SHAKE256_RATE : SHAKE128_RATE, pattern, size % 3, pattern,
                    size % 3 == 0 ? 0 : size - 5);
        sponge_absorb(&state, pattern, 3);
        sponge_absorb(&state, pattern + 3, size - 3);
        sponge_squeeze(&state, output, 7);
        sponge_squeeze(&state, output + 7, sizeof output - 7);
        print_hex(output, sizeof output);
    }
    sha3_256(output, pattern, 135);
    sha3_512(output + 32, pattern, 72);
    print_hex(output, 96);
}

static void check_strings(size_t to, size_t from, size_t size) {
    _Alignas(8) uint8_t area[80];
    memset(area, 0xee, sizeof area);
    memcpy(area + to, pattern + from, size);
    for (size_t i = 0; i < sizeof area; ++i) {
        assert(area[i] == (i - to < size ? pattern[i - to + from] : 0xee));
    }
    assert(ct_differ(area + to, pattern + from, size) == 0);
    for (size_t i = 0; i < size; ++i) {
        area[to + i] ^= 0x80;
        ct_copy_if(0, area + to, pattern + from, size);
        assert(ct_differ(area + to, pattern + from, size) == ~0u);
        ct_copy_if(~0u, area + to, pattern + from, size);
    }
    wipe(area + to, size);
    for (size_t i = 0; i < sizeof area; ++i) {
        assert(area[i] == (i - to < size ? 0 : 0xee));
    }
}

static void on_timer(void) {
    events |= 1;
}

#define UART_INTERRUPT_ENABLE (*(volatile uint8_t*)(BOARD_UART + 1))

static void on_uart(void) {
    UART_INTERRUPT_ENABLE = 0;
    events |= 2;
}

static void interrupts(void) {
    const uint64_t due = timer_now() + 1000;
    timer_call_at(due, on_timer);
    interrupt_attach(BOARD_UART_SOURCE, on_uart);
    UART_INTERRUPT_ENABLE = 2; /* The transmitter is empty, so this asks at once. */
    assert(device_present((void*)BOARD_PLIC + 4) && !device_present((void*)0x05ff0000));
    while (events != 3) {
        wait_for_interrupt();
        interrupts_enable();
        interrupts_disable();
    }
    assert(timer_now() >= due);
}

int main(void) {
    for (size_t i = 0; i < sizeof pattern; ++i) {
        pattern[i] = (uint8_t)i;
    }
    switch (getchar()) {
        case 'h': hashes(); break;
        case 'i': interrupts(); break;
        case 's':
            for (size_t i = 0; i < 16 * 72; ++i) {
                check_strings(i % 4, i / 4 % 4, i / 16);
            }
            break;
        case 'f': interrupts(); return *(volatile int*)0x05ff0000;
        case 'a': abort();
        default: return 256;
    }
    return 0;
}
