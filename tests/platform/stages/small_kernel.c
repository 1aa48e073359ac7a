/* A scheduler with the names by which debuggers know FreeRTOS, in a layout of its own. Two tasks
 * take turns by `ecall`, and a third never runs. */
#include <stdint.h>
#include <stdlib.h>

#include "bsp/csr.h"
#include "bsp/marks.h"

enum { FRAME_WORDS = 32, STACK_WORDS = 1024, GLOBAL_POINTER = 3, TURNS = 20 };

struct xLIST_ITEM {
    uint32_t unused;
    struct xLIST_ITEM* pxNext;
    void* pvOwner;
};

struct xLIST {
    uint32_t unused[3];
    struct xLIST_ITEM xListEnd;
};

struct tskTaskControlBlock {
    uint32_t* frame;
    struct xLIST_ITEM item;
    char pcTaskName[12];
};

struct tskTaskControlBlock* volatile pxCurrentTCB;
struct xLIST pxReadyTasksLists[2];
struct xLIST xSuspendedTaskList;

static struct tskTaskControlBlock tasks[] = {
    {.pcTaskName = "deep"}, {.pcTaskName = "a<#&>$b"}, {.pcTaskName = "late"}};
static uint32_t stacks[3][STACK_WORDS] __attribute__((aligned(16)));

__attribute__((used)) static uint32_t* choose_task(uint32_t* frame) {
    if (pxCurrentTCB != NULL) {
        pxCurrentTCB->frame = frame;
    }
    pxCurrentTCB = &tasks[pxCurrentTCB == &tasks[0] ? 1 : 0];
    return pxCurrentTCB->frame;
}

/* A task yields by a call, so only the registers that a callee keeps need saving. */
#define EACH_REGISTER(op) \
    ".irp n,1,3,8,9,18,19,20,21,22,23,24,25,26,27\n" op " x\\n, 4*\\n(sp)\n.endr\n"

__attribute__((naked, aligned(4))) static void on_trap(void) {
    __asm__("addi sp, sp, -128\n" EACH_REGISTER("sw"));
    __asm__("csrr t0, mepc; addi t0, t0, 4; sw t0, 0(sp)");
    __asm__("mv a0, sp; li sp, 0x80180000; call choose_task"); /* Below all the tasks' stacks. */
    __asm__("mv sp, a0; lw t0, 0(sp); csrw mepc, t0\n" EACH_REGISTER("lw"));
    __asm__("addi sp, sp, 128; mret");
}

__attribute__((noipa)) static void yield(void) {
    __asm__ volatile("ecall" ::: "memory");
}

__attribute__((noipa)) static void fill_and_yield(unsigned turn) {
    volatile uint8_t buffer[2000];
    buffer[turn] = 1;
    yield();
    buffer[0] = buffer[turn];
}

static void deep_task(void) {
    for (unsigned turn = 0;; turn++) {
        fill_and_yield(turn);
    }
}

__attribute__((noipa)) static void finish(void) {
    exit(0);
}

static void shallow_task(void) {
    REGION_BEGIN(REGION_SIGN);
    for (unsigned turn = 0; turn < TURNS; turn++) {
        yield();
    }
    REGION_END(REGION_SIGN);
    finish();
}

static void late_task(void) {
    abort();
}

static void create(unsigned index, void (*function)(void), struct xLIST* list) {
    struct tskTaskControlBlock* task = &tasks[index];
    task->frame = stacks[index] + STACK_WORDS - FRAME_WORDS;
    task->frame[0] = (uintptr_t)function;
    __asm__("mv %0, gp" : "=r"(task->frame[GLOBAL_POINTER]));
    task->item = (struct xLIST_ITEM){.pxNext = &list->xListEnd, .pvOwner = task};
    list->xListEnd.pxNext = &task->item;
}

int main(void) {
    create(0, deep_task, &pxReadyTasksLists[1]);
    create(1, shallow_task, &pxReadyTasksLists[0]);
    create(2, late_task, &xSuspendedTaskList);
    CSR_WRITE(mtvec, on_trap);
    yield();
    return 1;
}
