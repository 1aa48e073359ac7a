/* Code in the flash, behind the sectors that the tests change. */
__flash = 0x22010000;
__flash_size = 64K;
__ram = 0x80000000;
__ram_size = 1M;

INCLUDE picolibc.ld
