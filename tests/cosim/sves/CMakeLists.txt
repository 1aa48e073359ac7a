pqvp_test(SOURCES sves_test.cpp
          LIBRARIES cosim_blocks cosim_blocks_sves cosim_blocks_accelerator platform_formats_vectors models_sves platform_studies_schemes
          DEPENDS firmware_ees1087ep1_sw firmware_ees1087ep1_hw firmware_ees1499ep1_sw
                  firmware_ees1499ep1_hw)

# Run by tests/bench. It has the `sw` firmware compiled for the host.
enable_language(C)
set(sw common/sha2.c sves/packing.c sves/ring.c sves/sampling.c sves/sw.c)
list(TRANSFORM sw PREPEND "${PQVP_FIRMWARE_DIR}/crypto/")
add_executable(sves_bench sves_bench.cpp ${sw})
set_target_properties(sves_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
set_source_files_properties(${sw} PROPERTIES COMPILE_OPTIONS "-O2;-w")
target_compile_definitions(sves_bench PRIVATE SVES_N=1499)
target_include_directories(sves_bench PRIVATE host "${PQVP_FIRMWARE_DIR}")
target_link_libraries(sves_bench PRIVATE cosim_blocks cosim_blocks_sves)
