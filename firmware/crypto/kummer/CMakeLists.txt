set(microcode "${CMAKE_CURRENT_BINARY_DIR}/kummer_microcode.h")
pqvp_microcode("${microcode}" kummer.formulas)

pqvp_scheme_firmware(kummer hw SOURCES kummer.c operations.c hw.c "${microcode}"
                     INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")
pqvp_scheme_firmware(kummer sw SOURCES kummer.c operations.c sw.c)
