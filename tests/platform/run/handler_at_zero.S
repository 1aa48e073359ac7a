/* The trap handler is at the first address, and ends the run with status 0. */
handler:
    li   t0, 0x100000
    li   t1, 0x5555
    sw   t1, 0(t0)

    .globl _start
_start:
#ifdef WRITES_MTVEC
    la   t0, handler
    csrw mtvec, t0
#endif
    ecall
