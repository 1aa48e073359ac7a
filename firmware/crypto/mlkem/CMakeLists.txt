set(schemes mlkem512 mlkem768 mlkem1024)
set(ranks 2 3 4)
set(software ../fips/sw.c ../fips/sw_transform.c sw_coding.c)
foreach(scheme rank IN ZIP_LISTS schemes ranks)
  set(shared KIND kem DEFINES MLKEM_K=${rank} SOURCES kem.c operations.c)
  pqvp_scheme_firmware(${scheme} hw ${shared} ../fips/hw.c)
  pqvp_scheme_firmware(${scheme} sw ${shared} ${software} ../fips/sw_arithmetic.c)
endforeach()

pqvp_card_firmware(mlkem768 ks2 KIND kem DEFINES MLKEM_K=3 BACKEND_KS STACK_TO_WIPE=1280
                   SOURCES kem.c operations.c ${software} ../fips/ks_arithmetic.c)
