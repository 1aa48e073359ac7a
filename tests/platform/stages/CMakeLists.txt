pqvp_add_firmware(boot_rom SOURCES boot_rom.c)
pqvp_add_firmware(next_stage SOURCES next_stage.c LINKER_SCRIPT next_stage.ld)
pqvp_add_firmware(small_kernel SOURCES small_kernel.c)

pqvp_test(SOURCES images_test.cpp tasks_test.cpp DEPENDS pqvp boot_rom next_stage small_kernel)
