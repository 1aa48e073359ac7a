# pqvp_poly_firmware(SCHEME SOURCES file... DEFINES name[=value]...)
#
# Builds a KEM that is written against poly.h, as `sw` and as `hw`.
function(pqvp_poly_firmware scheme)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  pqvp_scheme_firmware(${scheme} sw KIND kem ${ARGN} DEFINES POLY_HW=0
                       SOURCES "${folder}/sw.c")
  pqvp_scheme_firmware(${scheme} hw KIND kem ${ARGN} DEFINES POLY_HW=1
                       SOURCES "${folder}/hw.c")
endfunction()
