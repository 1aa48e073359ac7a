include(../poly/Poly.cmake)

# These two do not depend on the set.
pqvp_add_firmware_library(firmware_ntruprime SOURCES radix.c divsteps.c)

foreach(p 653 761 857)
  set(shared LIBRARIES firmware_ntruprime SOURCES kem.c symmetric.c DEFINES PRIME_P=${p})
  pqvp_poly_firmware(sntrup${p} ${shared} PRIME_STREAMLINED=1 SOURCES streamlined.c invert.c)
  pqvp_poly_firmware(ntrulpr${p} ${shared} PRIME_STREAMLINED=0 SOURCES lprime.c)
endforeach()
