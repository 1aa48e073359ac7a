# Every library that the host code uses, as an imported target.
# Each shared library slows start-up, so some are linked statically.

find_package(PkgConfig REQUIRED)
find_package(asmjit REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
set(OPENSSL_USE_STATIC_LIBS ON)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(tomlplusplus REQUIRED)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf libdw)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(systemc REQUIRED IMPORTED_TARGET systemc)

# The library is built as C++17, and checks at link time that its users claim the same.
# SystemC 2.3 needs SC_HAS_PROCESS, which 3.0 deprecates.
target_compile_definitions(PkgConfig::systemc INTERFACE SC_CPLUSPLUS=201703L SC_ALLOW_DEPRECATED_IEEE_API)

find_library(PQVP_FDT_LIBRARY NAMES libfdt.a fdt REQUIRED)

find_library(PQVP_NTL_ARCHIVE NAMES libntl.a ntl REQUIRED)
find_library(PQVP_GF2X_LIBRARY gf2x REQUIRED)
add_library(NTL::ntl INTERFACE IMPORTED)
target_link_libraries(NTL::ntl INTERFACE "${PQVP_NTL_ARCHIVE}" "${PQVP_GF2X_LIBRARY}" PkgConfig::gmp)
