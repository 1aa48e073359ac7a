/* The ways in which drivers wait and read, on the block of docs/examples/own_ip. The first byte of
 * the input picks one. None of them lets the data show in its path or on the console. */
#include <stdio.h>

#include "../../../docs/examples/own_ip/driver.h"
#include "bsp/interrupts.h"
#include "bsp/marks.h"

static chacha_regs* const chacha = (chacha_regs*)0x11000000;
static chacha_regs* const other = (chacha_regs*)0x11001000;

static volatile uint32_t sink[CHACHA_WORDS];

__attribute__((noinline)) static uint32_t read_register(const volatile uint32_t* address) {
    return *address;
}

static void tick(void) {
    timer_call_at(timer_now() + 9, tick);
}

static void start_and_wait(void) {
    chacha->control = CHACHA_START;
    while (chacha->status & CHACHA_BUSY) {
    }
}

static void wait_in_many_ways(void) {
    start_and_wait();

    chacha->control = CHACHA_START;
    while (read_register(&chacha->status) & CHACHA_BUSY) {
    }

    chacha->control = CHACHA_START;
    uint32_t status = 0;
    for (int patience = 1000; patience > 0; --patience) {
        status = chacha->status;
        if (!(status & CHACHA_BUSY) || (status & CHACHA_ERROR)) {
            break;
        }
    }
    sink[0] = status;

    chacha->control = CHACHA_START;
    const uint32_t start = chacha->uptime;
    while ((chacha->status & CHACHA_BUSY) && chacha->uptime - start < 100000) {
    }

    tick();
    interrupts_enable();
    for (int i = 0; i < 20; ++i) {
        start_and_wait();
    }
    interrupts_disable();
}

static void poll_two_registers(void) {
    chacha->control = CHACHA_START;
    while ((chacha->status & CHACHA_BUSY) && chacha->uptime != UINT32_MAX) {
    }
}

static void copy(void) {
    for (int i = 0; i < CHACHA_WORDS; ++i) {
        sink[i] = read_register(&chacha->data);
    }
}

static void copy_until_a_marker(void) {
    uint32_t word = 0;
    for (int i = 0; i < CHACHA_WORDS && (word = chacha->data) != 0; ++i) {
        sink[i] = word;
    }
}

static void sum_until_a_marker(void) {
    uint32_t sum = 0;
    uint32_t word = 0;
    for (int left = 7; left > 0 && (word = chacha->data) != 0; --left) {
        sum += word;
    }
    chacha->status = CHACHA_DONE;
    sink[0] = sum;
}

static void race_two_blocks(void) {
    chacha->control = CHACHA_START | CHACHA_IRQ_ENABLE;
    other->control = CHACHA_START | CHACHA_IRQ_ENABLE;
    while ((chacha->status | other->status) & CHACHA_BUSY) {
    }
    while ((chacha->status & other->status & CHACHA_DONE) == 0) {
    }
}

static void use_two_blocks_in_turn(void) {
    start_and_wait();
    REGION_BEGIN(REGION_SIGN);
    for (int i = 0; i < 8; ++i) {
        other->key[i] = 0;
    }
    REGION_END(REGION_SIGN);
}

int main(void) {
    const int habit = getchar();
    if (habit == 'c' || habit == 'm' || habit == 's' || habit == 'u') {
        start_and_wait();
    }
    switch (habit) {
        case 'w': wait_in_many_ways(); break;
        case '2': poll_two_registers(); break;
        case 'c': copy(); break;
        case 'm': copy_until_a_marker(); break;
        case 's': sum_until_a_marker(); break;
        case 'r': race_two_blocks(); break;
        case 't': use_two_blocks_in_turn(); break;
        case 'u': printf("%lu\n", (unsigned long)chacha->uptime); break;
        default: break;
    }
    return 0;
}
