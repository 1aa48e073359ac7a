# What an installation and the Debian package hold. The build folder gets the same share/pqvp, as
# links, so pqvp finds its data in one way everywhere.

set(data share/pqvp)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${data}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/rtl" "${PROJECT_BINARY_DIR}/${data}/rtl" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/cosim/rtl/plugin" "${PROJECT_BINARY_DIR}/${data}/plugin" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/platform/cores" "${PROJECT_BINARY_DIR}/${data}/cores" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/platform/papers" "${PROJECT_BINARY_DIR}/${data}/papers" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/platform/suites" "${PROJECT_BINARY_DIR}/${data}/suites" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/firmware" "${PROJECT_BINARY_DIR}/${data}/firmware" SYMBOLIC)
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/tools" "${PROJECT_BINARY_DIR}/${data}/tools" SYMBOLIC)
file(CREATE_LINK ../../firmware "${PROJECT_BINARY_DIR}/${data}/images" SYMBOLIC)

install(TARGETS pqvp DESTINATION bin)
install(DIRECTORY rtl platform/cores platform/papers platform/suites DESTINATION ${data})
install(DIRECTORY platform/boards DESTINATION ${data} FILES_MATCHING PATTERN *.toml)
install(DIRECTORY cosim/rtl/plugin/guest DESTINATION ${data}/plugin)
install(FILES cosim/rtl/plugin/abi.h DESTINATION ${data}/plugin)
install(DIRECTORY firmware/adapters firmware/bsp firmware/drivers firmware/library firmware/pqvp
                  firmware/valgrind
        DESTINATION ${data}/firmware)
install(FILES firmware/Makefile DESTINATION ${data}/firmware)
install(DIRECTORY firmware/crypto DESTINATION ${data}/firmware FILES_MATCHING PATTERN *.[ch])
install(DIRECTORY firmware/apps/harness DESTINATION ${data}/firmware/apps)
install(DIRECTORY tools/regmap DESTINATION ${data}/tools PATTERN __pycache__ EXCLUDE)
# For pip, and for the system's own Python.
install(DIRECTORY platform/python DESTINATION ${data} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY platform/python/pqvp DESTINATION lib/python3/dist-packages PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs/ DESTINATION share/doc/pqvp PATTERN build EXCLUDE PATTERN pqvp-results EXCLUDE
        PATTERN __pycache__ EXCLUDE PATTERN .pytest_cache EXCLUDE)
# These two lie beside the manual's pages there.
foreach(page README.md CHANGELOG.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} text)
  string(REPLACE "](docs/" "](" text "${text}")
  file(WRITE "${PROJECT_BINARY_DIR}/doc/${page}" "${text}")
  install(FILES "${PROJECT_BINARY_DIR}/doc/${page}" DESTINATION share/doc/pqvp)
endforeach()

get_property(images GLOBAL PROPERTY PQVP_SCHEME_IMAGES)
list(TRANSFORM images REPLACE ".+" "${PROJECT_BINARY_DIR}/firmware/\\0.elf")
install(FILES ${images} DESTINATION ${data}/images)

# The manual page is made from --help, and the completion asks --help, so neither can drift.
add_custom_command(
  OUTPUT pqvp.1
  COMMAND "${CMAKE_COMMAND}" "-DPQVP=$<TARGET_FILE:pqvp>" -P "${PROJECT_SOURCE_DIR}/packaging/Manual.cmake"
  DEPENDS pqvp packaging/Manual.cmake
  VERBATIM)
install(FILES "${PROJECT_BINARY_DIR}/pqvp.1" DESTINATION share/man/man1)
install(FILES packaging/completion.bash DESTINATION share/bash-completion/completions RENAME pqvp)

# The models, as one library.
get_directory_property(folders DIRECTORY models SUBDIRECTORIES)
add_library(pqvp_models STATIC $<TARGET_OBJECTS:base>)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME name)
  get_target_property(type models_${name} TYPE)
  if(type STREQUAL STATIC_LIBRARY)
    target_sources(pqvp_models PRIVATE $<TARGET_OBJECTS:models_${name}>)
  endif()
endforeach()
install(TARGETS pqvp_models DESTINATION lib)
install(DIRECTORY models DESTINATION include/pqvp FILES_MATCHING PATTERN *.h PATTERN jit EXCLUDE)
install(FILES base/arithmetic.h base/bytes.h base/error.h base/parameters.h base/verdict.h
        DESTINATION include/pqvp/base)
install(FILES cosim/check/block_type.h cosim/check/checker.h cosim/check/stimulus.h
        DESTINATION include/pqvp/cosim/check)

install(FILES packaging/tlm_model.h DESTINATION include/pqvp)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(pqvpConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES packaging/pqvpConfig.cmake "${PROJECT_BINARY_DIR}/pqvpConfigVersion.cmake"
        packaging/block_entry.cpp.in cmake/PqvpFirmware.cmake DESTINATION ${data}/cmake)

add_custom_target(installable ALL DEPENDS pqvp.1 pqvp_models)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The pqvp maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What builds RTL on demand, and the libraries that are loaded at their first call.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, verilator, zlib1g-dev, libdw1, libssl3")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake, gcc-riscv64-unknown-elf, libasmjit-dev, libfmt-dev, \
libgmp-dev, libsystemc-dev, ninja-build, picolibc-riscv64-unknown-elf, pkg-config")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "gdb-multiarch, gtkwave, python3, slurm-client")
include(CPack)
