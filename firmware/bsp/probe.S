/* bool device_present(const volatile void* address) */
    .section .text.device_present, "ax"
/* Some cores align mtvec to 256 bytes, so a trap slides here from that boundary. To align the
 * section would cost the whole image some of its gp-relative accesses. */
    .fill 128, 2, 0x0001    /* c.nop */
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
    andi   t1, t1, -256
    csrrw  t1, mtvec, t1
    mv     t2, a0
    li     a0, 0
    lw     t2, 0(t2)        /* A fault skips the next instruction. */
    li     a0, 1
    j      end_probe
    .size device_present, . - device_present
