include(../poly/Poly.cmake)

set(schemes ntruhps2048509 ntruhps2048677 ntruhps4096821 ntruhrss701)
set(degrees 509 677 821 701)
foreach(scheme degree IN ZIP_LISTS schemes degrees)
  pqvp_poly_firmware(${scheme} DEFINES NTRU_N=${degree} SOURCES ntru.c)
endforeach()
