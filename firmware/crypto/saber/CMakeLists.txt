set(schemes lightsaber saber firesaber)
set(ranks 2 3 4)
foreach(scheme rank IN ZIP_LISTS schemes ranks)
  set(shared KIND kem DEFINES SABER_L=${rank} SOURCES kem.c)
  pqvp_scheme_firmware(${scheme} sw ${shared} sw.c sw_hashes.c ntt.c)
  pqvp_scheme_firmware(${scheme} hw ${shared} hw.c)
endforeach()

pqvp_card_firmware(saber ks2 KIND kem DEFINES SABER_L=3 SOURCES kem.c ks.c sw_hashes.c
                   STACK_SIZE 2816)
