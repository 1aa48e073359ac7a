# pqvp_scheme_firmware(SCHEME IMPLEMENTATION SOURCES file... [KIND kem|sign] ...)
#
# Builds firmware/SCHEME-IMPLEMENTATION.elf, by the target firmware_SCHEME_IMPLEMENTATION, around
# the harness, and enters it in the registry. A KIND brings the table of operations for NIST's API;
# without one, the sources define it. Other arguments are those of pqvp_add_firmware().
function(pqvp_scheme_firmware scheme implementation)
  cmake_parse_arguments(PARSE_ARGV 2 scheme "" "KIND" "")
  if(scheme_KIND)
    set(kind SOURCES "${PQVP_FIRMWARE_DIR}/apps/harness/${scheme_KIND}.c")
  endif()
  pqvp_add_firmware(firmware_${scheme}_${implementation} ${scheme_UNPARSED_ARGUMENTS} ${kind}
    LIBRARIES firmware_harness
    INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}"
    OUTPUT "${PROJECT_BINARY_DIR}/firmware/${scheme}-${implementation}.elf")
  set_property(GLOBAL APPEND PROPERTY PQVP_SCHEME_IMAGES ${scheme}-${implementation})
endfunction()

pqvp_subfolders()
