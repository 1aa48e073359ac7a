file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main.cpp$")
pqvp_folder(
  SYSTEMC COLD SOURCES ${sources}
  PUBLIC platform_debug
  PRIVATE CLI11::CLI11 platform_formats_toml cosim_blocks_cpu tools_microcode cosim_blocks_controllers platform_studies_compare platform_analysis_leak platform_studies_partition platform_studies_process
          platform_analysis_profile platform_script platform_studies_fault platform_studies_power platform_studies_register_fuzz platform_studies_regress platform_studies_schemes platform_studies_sweep)
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # CLI11 is slow to compile.

add_executable(pqvp main.cpp)
target_link_libraries(pqvp PRIVATE platform_cli platform_formats_html)
# The loader searches libraries in the order of linking, and finds most symbols in these two.
target_link_options(pqvp PRIVATE LINKER:--push-state,--no-as-needed ${systemc_LINK_LIBRARIES} -lstdc++
                                 LINKER:--pop-state)
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:-z,pack-relative-relocs,--fatal-warnings PQVP_PACKS_RELOCATIONS)
target_link_options(pqvp PRIVATE $<$<BOOL:${PQVP_PACKS_RELOCATIONS}>:LINKER:-z,pack-relative-relocs>)
set_target_properties(pqvp PROPERTIES ENABLE_EXPORTS ON)  # A user's block calls into the models.
# But one that uses NTL gets its own copy, and not the part of it that we link.
target_link_options(pqvp PRIVATE LINKER:--exclude-libs=libntl.a)
pqvp_compile_quickly(pqvp systemc_headers)
target_compile_definitions(pqvp PRIVATE PQVP_VERSION="${PROJECT_VERSION}")
