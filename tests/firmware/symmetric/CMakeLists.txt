pqvp_add_firmware(symmetric_firmware SOURCES symmetric.c)
pqvp_test(SOURCES symmetric_test.cpp LIBRARIES cosim_blocks cosim_blocks_accelerator cosim_golden_common
          DEPENDS pqvp symmetric_firmware)
