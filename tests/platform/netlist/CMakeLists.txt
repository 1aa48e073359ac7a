configure_file("${PROJECT_SOURCE_DIR}/packaging/tlm_model.h" include/pqvp/tlm_model.h COPYONLY)
add_library(probe_model MODULE probe_model.cpp)
target_include_directories(probe_model PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/include")
target_link_libraries(probe_model PRIVATE PkgConfig::systemc)
set_target_properties(probe_model PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

pqvp_add_firmware(probe SOURCES probe.c)
pqvp_test(SOURCES board_test.cpp device_tree_test.cpp tlm_model_test.cpp DEPENDS pqvp probe probe_model)
