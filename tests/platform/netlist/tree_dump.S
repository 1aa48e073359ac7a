/* Prints the device tree at a1, or ends with status 7 if there is none. */
    .globl _start
_start:
    li t3, 7 << 16 | 0x3333
    beqz a1, 2f
    lbu t0, 6(a1) /* The size, big-endian. */
    lbu t1, 7(a1)
    slli t0, t0, 8
    add t0, t0, t1
    add t0, t0, a1
    li t1, 0x10000000
1:  lbu t2, 0(a1)
    sb t2, 0(t1)
    addi a1, a1, 1
    bne a1, t0, 1b
    li t3, 0x5555
2:  li t0, 0x100000
    sw t3, 0(t0)
    .space 3000
