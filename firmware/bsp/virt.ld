/* The virt board's RAM, as picolibc's script wants it: code and constants first, where QEMU starts;
 * then data, the heap, and the stack from __stack down to __heap_end. */
__flash = 0x80000000;
__flash_size = 2M;
__ram = __flash + __flash_size;
__ram_size = 6M;

INCLUDE picolibc.ld
