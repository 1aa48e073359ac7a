set(primes 434 503 610 751)
set(twos 216 250 305 372)
set(threes 137 159 192 239)
set(scalars 217 252 304 378)
foreach(bits e2 e3 bits3 IN ZIP_LISTS primes twos threes scalars)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/p${bits}")
  pqvp_microcode("${generated}/sike_microcode.h" sike.formulas e2=${e2} e3=${e3} bits3=${bits3})

  set(shared KIND kem SOURCES kem.c bases.c
      DEFINES SIKE_BITS=${bits} SIKE_E2=${e2} SIKE_E3=${e3} SIKE_BITS3=${bits3})
  pqvp_scheme_firmware(sikep${bits} hw ${shared} SOURCES hw.c "${generated}/sike_microcode.h"
                       INCLUDE_DIRECTORIES "${generated}")
  pqvp_scheme_firmware(sikep${bits} sw ${shared} SOURCES sw.c curve.c field.c)
endforeach()
