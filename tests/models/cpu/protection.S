// User mode and the PMP, as on QEMU. All runs often enough to be translated, so each change of a
// right has to reach code that is hot. main returns 0, or prints the line that failed.

#include "checks.S"

#define ROUNDS 80
#define UART_SCRATCH 0x10000007
#define MPP 0x1800
#define MPRV 0x20000
#define TW 0x200000
#define R 1
#define W 2
#define X 4
#define TOR 0x08
#define NA4 0x10
#define NAPOT 0x18
#define LOCK 0x80

#define ADDRESS(entry, ...) la t0, __VA_ARGS__; srli t0, t0, 2; csrw entry, t0
#define CONFIG(entries, value) li t0, value; csrw entries, t0
#define TO_USER li t0, MPP; csrc mstatus, t0; la t0, 9f; csrw mepc, t0; mret; 9:
#define TO_MACHINE TRAPS(8, ecall)

// The same code each time, with its cause in s2 and its mtval in s4.
#define CALL(function, cause) li s2, 0; la s5, 1f; call function; 1: EXPECT(s2, cause)
#define AS_USER(function, cause) TO_USER; CALL(function, cause); TO_MACHINE

    .text
    .globl main
main:
    la t0, handler
    csrw mtvec, t0
    la s6, data
    li s1, ROUNDS
    li t0, -1
    csrw pmpaddr15, t0
    CONFIG(pmpcfg3, (NAPOT | R | W | X) << 24)

round:
    CONFIG(pmpcfg0, 0)
    csrwi mcounteren, 0
    TO_USER
    TRAPS(2, csrr a0, mstatus)
    TRAPS(2, csrr a0, pmpcfg0)
    TRAPS(2, mret)
    TRAPS(2, rdcycle a0)
    TO_MACHINE
    csrwi mcounteren, 1
    li t0, TW
    csrs mstatus, t0
    TO_USER
    LEGAL(rdcycle a0)
    TRAPS(2, rdinstret a0)
    TRAPS(2, wfi)
    TO_MACHINE
    TRAPS(11, ecall)

    // A top of range, which an entry that is not locked does not hold machine mode to.
    mv a0, s6
    ADDRESS(pmpaddr0, data)
    ADDRESS(pmpaddr1, data + 2048)
    AS_USER(store, 0)
    CONFIG(pmpcfg0, (TOR | R) << 8)
    AS_USER(load, 0)
    AS_USER(store, 7)
    CALL(store, 0)
    CONFIG(pmpcfg0, TOR << 8)
    AS_USER(load, 5)
    addi a0, s6, 2044
    AS_USER(load, 5)
    addi a0, a0, 4
    AS_USER(load, 0)

    // MPRV lends machine mode the rights of MPP, for data alone.
    mv a0, s6
    li t0, MPP
    csrc mstatus, t0
    li t0, MPRV
    csrs mstatus, t0
    CALL(load, 5)
    EXPECT_SAME(s4, s6)
    li t0, MPRV
    csrc mstatus, t0
    CALL(load, 0)

    // The lowest entry decides.
    CONFIG(pmpcfg0, TOR << 8 | NA4 | R)
    AS_USER(load, 0)
    addi a0, s6, 4
    AS_USER(load, 5)

    // A device, and code.
    li a0, UART_SCRATCH
    srli t0, a0, 2
    csrw pmpaddr0, t0
    CONFIG(pmpcfg0, NA4 | R)
    AS_USER(load_byte, 0)
    CONFIG(pmpcfg0, NA4)
    AS_USER(load_byte, 5)
    ADDRESS(pmpaddr0, guarded + 2047)
    CONFIG(pmpcfg0, NAPOT | X)
    AS_USER(guarded, 0)
    CONFIG(pmpcfg0, NAPOT | R | W)
    AS_USER(guarded, 1)
    CALL(guarded, 0)

    // With no entry for it, user mode has no right.
    mv a0, s6
    ADDRESS(pmpaddr0, guarded + 4096)
    CONFIG(pmpcfg0, TOR | X)
    CONFIG(pmpcfg3, 0)
    AS_USER(load, 5)
    CALL(load, 0)
    CONFIG(pmpcfg3, (NAPOT | R | W | X) << 24)

    addi s1, s1, -1
    bnez s1, round

    // A lock binds machine mode, and keeps the entry and the bottom of its range.
    ADDRESS(pmpaddr0, data)
    mv s8, t0
    ADDRESS(pmpaddr2, guarded + 2047)
    CONFIG(pmpcfg0, (LOCK | NAPOT | R) << 16 | (LOCK | TOR | R) << 8)
    CALL(store, 7)
    CALL(load, 0)
    CALL(guarded, 1)
    csrw pmpcfg0, zero
    csrw pmpaddr0, zero
    csrw pmpaddr1, zero
    CALL(store, 7)
    csrr t0, pmpaddr0
    EXPECT_SAME(t0, s8)
    csrr t0, pmpcfg0
    EXPECT(t0, (LOCK | NAPOT | R) << 16 | (LOCK | TOR | R) << 8)
    li a0, 0
    call exit

failed:
    la a0, message
    mv a1, s7
    call printf
    li a0, 1
    call exit

load:
    lw a1, 0(a0)
    ret
load_byte:
    lbu a1, 0(a0)
    ret
store:
    sw a1, 0(a0)
    ret

// An ecall from user mode comes back in machine mode.
    .balign 4
handler:
    csrr s2, mcause
    csrr s3, mepc
    csrr s4, mtval
    csrw mepc, s5
    li t0, 8
    bne s2, t0, 1f
    li t0, MPP
    csrs mstatus, t0
1:  mret

message:
    .string "protection.S:%d failed\n"

    .balign 4096
guarded:
    addi a1, a1, 1
    ret
    .balign 4096

    .bss
    .balign 4096
data:
    .zero 4096
