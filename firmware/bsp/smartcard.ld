/* The smartcard board: code and constants in non-volatile memory; data, heap and stack in RAM. */
__flash = 0x80000000;
__flash_size = 500K;
__ram = __flash + __flash_size;
__ram_size = 16K;

INCLUDE picolibc.ld
