add_executable(pin_server pin_server.cpp)
set_target_properties(pin_server PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
target_link_libraries(pin_server PRIVATE cosim_attach)
target_compile_options(pin_server PRIVATE -O0)

pqvp_test(SOURCES bus_models_test.cpp checks_test.cpp wiring_test.cpp
          LIBRARIES cosim_attach DEPENDS pin_server)
