# Every library that the host code uses, as an imported target.
# Each shared library slows start-up. So some are linked statically, and OpenSSL and libdw are loaded
# at their first call.

find_package(PkgConfig REQUIRED)
find_package(asmjit REQUIRED)
set(Boost_USE_STATIC_LIBS ON)
find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
pkg_check_modules(dw REQUIRED libdw)
pkg_check_modules(elf REQUIRED IMPORTED_TARGET libelf)
pkg_check_modules(gmp REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(systemc REQUIRED IMPORTED_TARGET systemc)

# The library is built as C++17, and checks at link time that its users claim the same.
# SystemC 2.3 needs SC_HAS_PROCESS, which 3.0 deprecates.
target_compile_definitions(PkgConfig::systemc INTERFACE SC_CPLUSPLUS=201703L SC_ALLOW_DEPRECATED_IEEE_API)

find_path(PQVP_TOML_DIR toml++/toml.h REQUIRED)
find_library(PQVP_FDT_LIBRARY NAMES libfdt.a fdt REQUIRED)

find_library(PQVP_NTL_ARCHIVE NAMES libntl.a ntl REQUIRED)
add_library(NTL::ntl INTERFACE IMPORTED)
target_link_libraries(NTL::ntl INTERFACE "${PQVP_NTL_ARCHIVE}" PkgConfig::gmp)
