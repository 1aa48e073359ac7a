pqvp_add_firmware(tour SOURCES tour.c)
pqvp_add_firmware(contention SOURCES contention.c)
pqvp_add_firmware(careless SOURCES careless.c)
pqvp_test(
  SOURCES protocol_test.cpp system_test.cpp
  LIBRARIES cosim_blocks cosim_blocks_system platform_formats_elf
  DEPENDS pqvp tour contention careless firmware_saber_hw)

# For tests/bench/case_soc.py.
add_executable(bare_soc bare_soc.cpp)
target_link_libraries(bare_soc PRIVATE cosim_blocks_system platform_formats_elf)
set_target_properties(bare_soc PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
