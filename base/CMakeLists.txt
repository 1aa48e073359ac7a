pqvp_folder(
  SOURCES bytes.cpp delay_load.cpp file_reader.cpp files.cpp inputs.cpp installation.cpp interruption.cpp lifeline.cpp line_reader.cpp loopback.cpp names.cpp numbers.cpp output_file.cpp parameters.cpp process.cpp saved_files.cpp snapshots.cpp spool.cpp verdict.cpp
  PUBLIC fmt::fmt
  PRIVATE ${CMAKE_DL_LIBS})
target_include_directories(base SYSTEM PUBLIC "${OPENSSL_INCLUDE_DIR}")
target_link_libraries(base PRIVATE Boost::headers)
# Boost.Process is slow to compile.
set_source_files_properties(process.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                                                   COMPILE_DEFINITIONS BOOST_PROCESS_USE_STD_FS)
