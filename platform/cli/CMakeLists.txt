file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
pqvp_folder(
  SYSTEMC COLD SOURCES ${sources}
  PUBLIC platform_debug
  PRIVATE Boost::json cosim_cpu firmware_microcode cosim_system platform_compare platform_leak platform_partition platform_process
          platform_profile platform_regress platform_schemes platform_sweep)

add_executable(pqvp main.cpp)
target_link_libraries(pqvp PRIVATE platform_cli platform_html)
set_target_properties(pqvp PROPERTIES ENABLE_EXPORTS ON)  # A user's block calls into the models.
pqvp_compile_quickly(pqvp systemc_headers)
target_compile_definitions(pqvp PRIVATE PQVP_VERSION="${PROJECT_VERSION}")
