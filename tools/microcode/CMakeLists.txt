pqvp_folder(
  SOURCES algebra.cpp compiler.cpp dataflow.cpp image.cpp isogeny_walk.cpp lexer.cpp linker.cpp
          listing.cpp parser.cpp routines.cpp scheduler.cpp strategy.cpp targets.cpp variables.cpp
  PUBLIC models_microcode PkgConfig::gmp
  PRIVATE models_hecc models_sike)

add_executable(microcode_header header_main.cpp)
set_target_properties(microcode_header PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(microcode_header PRIVATE tools_microcode)
