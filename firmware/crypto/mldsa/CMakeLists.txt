set(heights 4 6 8)
set(widths 4 5 7)
set(software ../fips/sw.c ../fips/sw_transform.c sw_coding.c)
foreach(k l IN ZIP_LISTS heights widths)
  set(shared KIND sign SOURCES sign.c hints.c operations.c DEFINES MLDSA_K=${k} MLDSA_L=${l})
  pqvp_scheme_firmware(mldsa${k}${l} hw ${shared} BACKEND_HW SOURCES ../fips/hw.c)
  pqvp_scheme_firmware(mldsa${k}${l} sw ${shared} SOURCES ${software} ../fips/sw_arithmetic.c)
endforeach()

pqvp_card_firmware(mldsa44 ks2 DEFINES MLDSA_K=4 MLDSA_L=4 BACKEND_KS STACK_TO_WIPE=256
                   SOURCES sign.c hints.c verifier.c ${software} ../fips/ks_arithmetic.c)
