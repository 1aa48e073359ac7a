// Comes before the start-up code of a workload. It locks the PMP, so that each access and each fetch
// is subject to it: the code may not be written, and nothing else may be run.
    .option arch, +zicsr
    .option norelax  // gp is not set yet.
    .text
    .globl locked_start
locked_start:
    li t0, 0x80000000 >> 2
    csrw pmpaddr0, t0
    la t0, __bss_start
    srli t0, t0, 12
    slli t0, t0, 10
    csrw pmpaddr1, t0
    li t0, -1
    csrw pmpaddr2, t0
    li t0, 0x9b8d00  // Locked: a top of range with R and X, and all addresses with R and W.
    csrw pmpcfg0, t0
    j _start
