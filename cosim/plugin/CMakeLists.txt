pqvp_folder(
  COLD SOURCES builder.cpp cache.cpp design.cpp plugin.cpp sources.cpp tool.cpp
  PUBLIC base
  PRIVATE OpenSSL::Crypto ${CMAKE_DL_LIBS})
