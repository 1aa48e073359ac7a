__flash = 0x81000000;
__flash_size = 1M;
__ram = 0x80200000; /* Where the ROM had its own data. */
__ram_size = 6M;

INCLUDE picolibc.ld
