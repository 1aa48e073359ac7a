# Language level, warnings and build accelerators for host code.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)  # A plug-in has its own, and the loader has fewer to search.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Assertions stay on: they guard our own mistakes, and none is on a hot path.
# GCC would handle neighbouring members as one vector, whose load then waits for their stores.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -fno-tree-slp-vectorize")

# For code in which a run spends no time. At -Og, GCC takes values in its own library for uninitialized,
# and scatters the static initializers over pages that start-up must then map.
set(PQVP_COLD_OPTIONS "$<$<CONFIG:Release>:-Og;-freorder-functions;-Wno-maybe-uninitialized>")

# GCC 12 warns about memcpy inside std::string (-Wrestrict), and about designated initializers
# that leave a field at its default.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-restrict -Wno-missing-field-initializers)
if(PQVP_WERROR)
  add_compile_options(-Werror)
endif()

if(PQVP_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-Og -g1")  # Instrumented code compiles far slower at -O1.
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -Wno-maybe-uninitialized)
  add_link_options(-fsanitize=address,undefined)
endif()

find_program(PQVP_CCACHE ccache)
if(PQVP_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With relative paths, checkouts in different folders share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
      "CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime" CCACHE_DEPEND=1
      "${PQVP_CCACHE}")
  set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
endif()

# Not with mold: it indexes the unwind entries of empty functions, so that a throw nearby can abort.
add_link_options(LINKER:--as-needed)
