pqvp_folder(
  SYSTEMC SOURCES harness_host.cpp harness_image.cpp run.cpp
  PUBLIC cosim_schemes platform_debug)
target_link_libraries(platform_schemes PRIVATE firmware_apps)
