/* Two tasks that a timer interrupt switches between. Each keeps its state in many registers, so a
 * switch that loses one changes its result. The output does not depend on when the switches come.
 */
#include <inttypes.h>
#include <stdio.h>

#define MTIME (*(volatile uint32_t*)0x0200bff8)
#define MTIMECMP ((volatile uint32_t*)0x02004000)

enum { SLICE_TICKS = 97, MIN_SWITCHES = 200, LANES = 20, FRAME_WORDS = 32, STACK_WORDS = 512 };
enum { FRAME_PC = 0, FRAME_GP = 3, MIE_MTIE = 0x80, MSTATUS_MIE = 8 };

static uint32_t second_stack[STACK_WORDS] __attribute__((aligned(16)));
static uint32_t* waiting_frame;
static volatile uint32_t switches;
static volatile uint32_t second_result;
static volatile uint32_t second_passes;
static volatile uint32_t unsteady;

#define FOR_SAVED_REGISTERS \
    ".irp n,1,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n"

void on_timer(void);
__asm__(
    ".text\n.balign 4\n"
    "on_timer: addi sp, sp, -128\n" FOR_SAVED_REGISTERS
    "sw x\\n, 4 * \\n(sp)\n.endr\n"
    "csrr t0, mepc\nsw t0, 0(sp)\n"
    "mv a0, sp\ncall switch_task\nmv sp, a0\n"
    "lw t0, 0(sp)\ncsrw mepc, t0\n" FOR_SAVED_REGISTERS
    "lw x\\n, 4 * \\n(sp)\n.endr\n"
    "addi sp, sp, 128\nmret\n");

uint32_t* switch_task(uint32_t* frame) {
    uint32_t* const next = waiting_frame;
    waiting_frame = frame;
    switches++;
    MTIMECMP[0] = MTIME + SLICE_TICKS;
    return next;
}

static uint32_t churn(uint32_t seed) {
    uint32_t lanes[LANES] = {seed};
    for (uint32_t round = 1; round < 300; round++) {
#pragma GCC unroll 20
        for (unsigned i = 0; i < LANES; i++) {
            lanes[i] = (lanes[i] ^ lanes[(i + LANES - 1) % LANES] >> 7) * 0x9e3779b1U + round;
        }
    }
    return lanes[LANES - 1];
}

static uint32_t churn_again(uint32_t seed, uint32_t before) {
    __asm__ volatile("" : "+r"(seed)); /* Or the compiler would churn once. */
    const uint32_t result = churn(seed);
    if (before != 0 && result != before) {
        unsteady = 1;
    }
    return result;
}

static void second_task(void) {
    for (;;) {
        second_result = churn_again(2, second_result);
        second_passes++;
    }
}

int main(void) {
    waiting_frame = &second_stack[STACK_WORDS - FRAME_WORDS];
    waiting_frame[FRAME_PC] = (uint32_t)second_task;
    __asm__("mv %0, gp" : "=r"(waiting_frame[FRAME_GP]));
    MTIMECMP[0] = MTIME + SLICE_TICKS;
    MTIMECMP[1] = 0;
    __asm__ volatile("csrw mtvec, %0\ncsrw mie, %1\ncsrsi mstatus, %2"
                     :
                     : "r"(on_timer), "r"(MIE_MTIE), "i"(MSTATUS_MIE)
                     : "memory");

    uint32_t first_result = 0;
    while (switches < MIN_SWITCHES || second_passes < 2) {
        first_result = churn_again(1, first_result);
    }
    __asm__ volatile("csrw mie, zero" ::: "memory");
    printf("%08" PRIx32 " %08" PRIx32 "\n", first_result, second_result);
    return (int)unsteady;
}
