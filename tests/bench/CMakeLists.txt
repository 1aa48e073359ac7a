pqvp_add_firmware(bench_commands SOURCES commands.c)

add_executable(rtl_speed rtl_speed.cpp)
set_target_properties(rtl_speed PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_link_libraries(rtl_speed PRIVATE platform_process platform_schemes)
pqvp_compile_quickly(rtl_speed systemc_headers)
