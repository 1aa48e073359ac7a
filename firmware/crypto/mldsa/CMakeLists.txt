set(heights 4 6 8)
set(widths 4 5 7)
foreach(k l IN ZIP_LISTS heights widths)
  set(shared KIND sign SOURCES sign.c hints.c operations.c DEFINES MLDSA_K=${k} MLDSA_L=${l})
  pqvp_scheme_firmware(mldsa${k}${l} hw ${shared} BACKEND_HW SOURCES ../fips/hw.c)
  pqvp_scheme_firmware(mldsa${k}${l} sw ${shared}
                       SOURCES ../fips/sw.c ../fips/sw_arithmetic.c sw_coding.c)
endforeach()
