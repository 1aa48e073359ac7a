// The cases of RV32IMAC that simulators get wrong, and the cycles of each kind of instruction.
// All run often enough to be translated. main returns 0, or prints the line that failed.

#include "checks.S"

#define UNMAPPED 0x05f00000
#define RAM_END 0x88000000
#define MSIP 0x02000000
#define MTIMECMP 0x02004000
#define ROUNDS 80

// s1 rounds left; s6 scratch memory.

#define BINARY(op, left, right, result) li a0, left; li s8, right; op a1, a0, s8; EXPECT(a1, result)
#define ILLEGAL(directive, bits) TRAPS(2, directive bits); EXPECT(s4, bits)

// The first read of mcycle takes one cycle itself.
#define TAKES(count, ...) \
    csrr s8, mcycle; __VA_ARGS__; csrr s9, mcycle; sub s9, s9, s8; EXPECT(s9, count + 1)

    .text
    .globl main
main:
    la s6, scratch
    li s1, ROUNDS

round:
    la t0, handler
    csrw mtvec, t0

    BINARY(div, 7, 0, -1)
    BINARY(divu, 7, 0, -1)
    BINARY(div, -7, 0, -1)
    BINARY(rem, -7, 0, -7)
    BINARY(remu, 7, 0, 7)
    BINARY(div, 0x80000000, -1, 0x80000000)
    BINARY(rem, 0x80000000, -1, 0)
    BINARY(div, -7, 2, -3)
    BINARY(rem, -7, 2, -1)
    BINARY(divu, -7, 2, 0x7ffffffc)
    BINARY(mulh, 0x80000000, 0x80000000, 0x40000000)
    BINARY(mulhsu, -1, -1, -1)
    BINARY(mulhu, -1, -1, -2)
    BINARY(sll, 1, 33, 2)
    BINARY(sra, 0x80000000, 63, -1)

    // Sources are read before rd is written.
    la ra, 2f
    .option push
    .option norvc
    jalr ra, 1(ra)
    .option pop
1:  unimp
2:  la t0, 1b
    EXPECT_SAME(ra, t0)
    la ra, 2f
    c.jalr ra
1:  unimp
2:  la t0, 1b
    EXPECT_SAME(ra, t0)
    li a0, 5
    sw a0, 0(s6)
    li a0, 2
    amoadd.w a0, a0, (s6)
    EXPECT(a0, 5)
    mv a1, s6
    amoswap.w a1, zero, (a1)
    EXPECT(a1, 7)

    // A store conditional needs its reservation, and uses it up.
    lr.w a0, (s6)
    sc.w a1, s1, (s6)
    EXPECT(a1, 0)
    sc.w a1, zero, (s6)
    EXPECT(a1, 1)
    lw a0, 0(s6)
    EXPECT_SAME(a0, s1)

    // Misaligned accesses work, also across a word of the data port.
    li a0, 0x8899aabb
    sw a0, 6(s6)
    lw a1, 6(s6)
    EXPECT(a1, 0x8899aabb)
    lh a1, 7(s6)
    EXPECT(a1, 0xffff99aa)

    // csrrs and csrrc write unless rs1 is x0 by number. csrrw always does.
    li a0, 0
    LEGAL(csrrs a1, mhartid, zero)
    EXPECT(a1, 0)
    LEGAL(csrrci a1, cycle, 0)
    TRAPS(2, csrrs a1, mhartid, a0)
    TRAPS(2, csrrw zero, cycle, zero)
    TRAPS(2, csrr a1, satp)
    csrr a0, misa
    EXPECT(a0, 0x40101107)
    csrwi mepc, 3
    csrr a0, mepc
    EXPECT(a0, 2)

    // A trapping instruction does not retire, and the handler has five.
    TRAPS(11, ecall)
    TRAPS(3, ebreak)
    la s5, 1f
    csrr a0, minstret
    ecall
1:  csrr a1, minstret
    sub a1, a1, a0
    EXPECT(a1, 1 + 5)
    csrr a0, mstatus
    EXPECT(a0, 0x80)

    // A write to a counter replaces the increment.
    csrwi minstret, 9
    csrr a0, minstret
    EXPECT(a0, 9)
    li a0, -1
    csrw minstret, a0
    csrwi minstreth, 4
    csrr a0, minstreth
    csrr a1, minstreth
    EXPECT(a0, 4)
    EXPECT(a1, 5)

    li a0, UNMAPPED
    TRAPS(5, lw a1, 0(a0))
    EXPECT(s4, UNMAPPED)
    TRAPS(7, sb a1, 0(a0))
    TRAPS(5, lr.w a1, (a0))
    TRAPS(7, sc.w a1, a1, (a0))
    TRAPS(7, amoor.w a1, a1, (a0))
    TRAPS(5, lw zero, 0(a0))
    TRAPS(5, lw a1, -4(zero))
    addi a0, s6, 2
    TRAPS(4, lr.w a1, (a0))
    TRAPS(6, amoadd.w a1, a1, (a0))

    // An access or an instruction that straddles the end of memory.
    li a0, RAM_END - 2
    TRAPS(5, lw a1, 0(a0))
    li a1, 0x13
    sh a1, 0(a0)
    fence.i
    la s5, 1f
    jr a0
1:  EXPECT(s2, 1)
    EXPECT(s3, RAM_END - 2)
    EXPECT(s4, RAM_END)

    ILLEGAL(.half, 0x0000)
    ILLEGAL(.word, 0xffffffff)
    ILLEGAL(.word, 0x02051513)  // slli a0, a0, 32
    ILLEGAL(.half, 0x1502)      // c.slli a0, 32
    ILLEGAL(.half, 0x4002)      // c.lwsp x0
    ILLEGAL(.half, 0x8002)      // c.jr x0
    ILLEGAL(.half, 0x6501)      // c.lui a0, 0
    ILLEGAL(.half, 0x6101)      // c.addi16sp 0
    ILLEGAL(.word, 0x00052007)  // flw
    LEGAL(.half 0x4005)         // c.li x0, 1
    LEGAL(.word 0x0100000f)     // pause
    LEGAL(.word 0x8330000f)     // fence.tso
    EXPECT(zero, 0)

    // Software goes before timer, right after a write to mstatus or mie, or after mret.
    li a0, MTIMECMP
    sw zero, 0(a0)
    sw zero, 4(a0)
    li a0, MSIP
    li a1, 1
    sw a1, 0(a0)
    la t0, vectors + 1
    csrw mtvec, t0
    li a0, 0x88
    csrw mie, a0
    wfi  // It goes on although mstatus.MIE is clear.
    csrsi mstatus, 8
1:  la t0, 1b
    EXPECT_SAME(s3, t0)
    EXPECT(s2, 0x80000003)
    li a0, 0x80
    csrw mie, a0
1:  la t0, 1b
    EXPECT_SAME(s3, t0)
    EXPECT(s2, 0x80000007)
    li t0, 0x1880  // MPP and MPIE
    csrw mstatus, t0
    csrw mie, a0
    la t0, 1f
    csrw mepc, t0
    mret
1:  EXPECT_SAME(s3, t0)
    TRAPS(11, ecall)  // Only interrupts are offset.

    // An interrupt that ends a sleep has the next instruction in mepc.
    rdtime a1
    addi a1, a1, 20
    li t0, MTIMECMP
    sw a1, 0(t0)
    csrw mie, a0
    wfi
1:  la t0, 1b
    EXPECT_SAME(s3, t0)
    csrci mstatus, 8

    li a0, MSIP
    la s5, 1f
    TAKES(2 + 2 + 4 + 2, ecall; 1:)  // The trap, the vector, the handler and its mret.
    TAKES(1, add a1, a1, a1)
    TAKES(2, lw a1, 0(s6); add a1, a1, a1)
    TAKES(1, sw a1, 0(s6))
    TAKES(2, lw a1, 1(s6))
    TAKES(2, amoadd.w a1, a1, (s6))
    TAKES(1, mulh a1, a1, a1)
    TAKES(33, div a1, a1, zero)
    TAKES(1, bnez zero, 1f; 1:)
    TAKES(2, beqz zero, 1f; 1:)
    TAKES(2, j 1f; 1:)
    TAKES(2, fence.i)
    TAKES(5, lw a1, 0(a0))

    // Code that is already translated changes, once.
    call patched
    li a1, ROUNDS / 4
    sltu a1, s1, a1
    EXPECT_SAME(a0, a1)
    li a1, ROUNDS / 4
    bne s1, a1, 1f
    li a1, 0x4505  // c.li a0, 1
    sh a1, patched, t0
    fence.i

1:  addi s1, s1, -1
    bnez s1, round
    li a0, 0
    call exit

failed:
    la a0, message
    mv a1, s7
    call printf
    li a0, 1
    call exit

patched:
    c.li a0, 0
    ret

    .balign 4
handler:
    csrr s2, mcause
    csrr s3, mepc
    csrr s4, mtval
    csrw mepc, s5
    mret

    .balign 4
    .option push
    .option norvc
vectors:
    j handler
    .rept 2
    j failed
    .endr
    j on_interrupt
    .rept 3
    j failed
    .endr
    j on_interrupt
    .rept 4
    j failed
    .endr
    .option pop

on_interrupt:
    csrr s2, mcause
    csrr s3, mepc
    csrw mie, zero
    mret

message:
    .string "corners.S:%d failed\n"

    .bss
    .balign 8
scratch:
    .zero 16
