cmake_minimum_required(VERSION 3.25)
project(pqvp VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Virtual prototype and co-simulation for post-quantum cryptography hardware")

option(PQVP_TESTS "Build the tests and benchmarks" ON)
option(PQVP_QUICK_BUILD "Use precompiled headers, and compile sources in batches" ON)
option(PQVP_WERROR "Treat warnings as errors" OFF)
option(PQVP_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Dependencies)
include(Fst)
include(Precompiled)
include(Folders)

set(PQVP_FIRMWARE_OPTIONS -Wshadow -Wstrict-prototypes)
if(PQVP_WERROR)
  list(APPEND PQVP_FIRMWARE_OPTIONS -Werror)
endif()
include(PqvpFirmware)

add_subdirectory(base)
add_subdirectory(firmware)
add_subdirectory(models)
add_subdirectory(cosim)
add_subdirectory(platform)
include(Install)

if(PQVP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
