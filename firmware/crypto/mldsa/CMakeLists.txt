foreach(set 44 65 87)
  pqvp_library_firmware(mldsa${set} KIND sign SOURCES operations.c DEFINES MLDSA_SET=${set})
endforeach()

pqvp_card_firmware(mldsa44 ks2 DEFINES MLDSA_SET=44 PQVP_CRYPTO_SOFTWARE BACKEND_KS
                   SOURCES verifier.c ../../library/mldsa44.c ../../apps/harness/port.c
                   LIBRARIES pqvp::crypto_sw)
