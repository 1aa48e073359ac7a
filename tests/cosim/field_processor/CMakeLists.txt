pqvp_test(SOURCES field_processor_test.cpp LIBRARIES cosim_blocks cosim_blocks_accelerator models_microcode)

# Run by tests/bench.
add_executable(field_processor_bench field_processor_bench.cpp)
set_target_properties(field_processor_bench PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_compile_definitions(field_processor_bench PRIVATE PQVP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(field_processor_bench PRIVATE cosim_blocks tools_microcode)
