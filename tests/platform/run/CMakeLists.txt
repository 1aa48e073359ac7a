pqvp_add_firmware(firmware_scenarios SOURCES scenarios.c mistakes.c scheduler.c OUTPUT scenarios.elf)
pqvp_add_firmware(firmware_hosted SOURCES hosted.c SEMIHOSTING OUTPUT hosted.elf)
pqvp_add_firmware(firmware_htif SOURCES htif.c SEMIHOSTING OUTPUT htif.elf)

pqvp_test(SOURCES run_test.cpp workbench_test.cpp gdb_test.cpp htif_test.cpp outputs_test.cpp
          DEPENDS pqvp firmware_scenarios firmware_hosted firmware_htif)
