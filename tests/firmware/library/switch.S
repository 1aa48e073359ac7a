/* Saves a task on its stack, and goes on with the one that next_task() gives. */
.macro each_register operation
    .irp n, 1,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \operation x\n, 4 * \n(sp)
    .endr
.endm

    .text
    .balign 4
    .globl on_trap
on_trap:
    addi sp, sp, -128
    each_register sw
    csrr t0, mepc
    sw   t0, 0(sp)
    mv   a0, sp
    call next_task
    mv   sp, a0
    lw   t0, 0(sp)
    csrw mepc, t0
    each_register lw
    addi sp, sp, 128
    mret
