pqvp_folder(
  SYSTEMC SOURCES harness_host.cpp harness_image.cpp run.cpp
  PUBLIC platform_formats_vectors platform_debug)
target_link_libraries(platform_studies_schemes PRIVATE firmware_apps)
