/* bool device_present(const volatile void* address) */
    .section .text.device_present, "ax"
    .option push
    .option norelax
    .balign 256             /* Some cores drop the lower bits of mtvec. */
    .option pop
    .type end_probe, @function
end_probe:
    csrw   mtvec, t1
    csrw   mstatus, t0
    ret
    .size end_probe, . - end_probe

    .globl device_present
    .type device_present, @function
device_present:
    csrrci t0, mstatus, 8   /* No interrupt may reach the borrowed vector. */
    la     t1, end_probe
    csrrw  t1, mtvec, t1
    mv     t2, a0
    li     a0, 0
    lw     t2, 0(t2)        /* A fault skips the next instruction. */
    li     a0, 1
    j      end_probe
    .size device_present, . - device_present
