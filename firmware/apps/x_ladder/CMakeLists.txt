set(microcode "${CMAKE_CURRENT_BINARY_DIR}/x_ladder_microcode.h")
pqvp_microcode("${microcode}" x_ladder.formulas)
pqvp_add_firmware(firmware_x_ladder SOURCES x_ladder.c "${microcode}"
                  INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}"
                  OUTPUT "${PROJECT_BINARY_DIR}/firmware/x_ladder.elf")
