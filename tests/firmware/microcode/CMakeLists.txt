pqvp_test(SOURCES microcode_test.cpp
          LIBRARIES cosim_golden_sike tools_microcode
          DEPENDS pqvp firmware_x_ladder)
