pqvp_folder(
  COLD SOURCES builder.cpp cache.cpp design.cpp plugin.cpp sources.cpp tool.cpp
  PUBLIC base
  PRIVATE OpenSSL::Crypto ${CMAKE_DL_LIBS})
set_source_files_properties(sources.cpp PROPERTIES COMPILE_DEFINITIONS
  "PQVP_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
