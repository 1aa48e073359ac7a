pqvp_test(SOURCES microcode_test.cpp
          LIBRARIES cosim_golden_sike firmware_microcode
          DEPENDS pqvp firmware_x_ladder)
