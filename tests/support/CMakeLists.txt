pqvp_folder(SOURCES main.cpp paths.cpp program.cpp
            PUBLIC base GTest::gmock PRIVATE Boost::json PkgConfig::systemc)
set_source_files_properties(paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "PQVP_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";PQVP_BUILD_DIR=\"${PROJECT_BINARY_DIR}\";PQVP_SHARED_DIR=\"${PQVP_SHARED_DIR}\"")
