pqvp_folder(
  SYSTEMC SOURCES harness_host.cpp run.cpp
  PUBLIC cosim_schemes platform_debug)
target_link_libraries(platform_schemes PRIVATE firmware_apps)
set_source_files_properties(run.cpp PROPERTIES COMPILE_DEFINITIONS
  "PQVP_SCHEME_FIRMWARE_DIR=\"${PROJECT_BINARY_DIR}/firmware\"")
