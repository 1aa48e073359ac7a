set(crypto "${PQVP_FIRMWARE_DIR}/crypto")
set(hw_sources "${crypto}/fips/hw.c")
set(sw_sources "${crypto}/fips/sw.c" "${crypto}/fips/sw_arithmetic.c"
               "${crypto}/fips/sw_transform.c")
set(images "")
foreach(impl hw sw)
  set(kem_sources "${crypto}/mlkem/kem.c")
  set(dsa_sources "${crypto}/mldsa/sign.c" "${crypto}/mldsa/hints.c")
  set(defines BACKEND_HW)
  if(impl STREQUAL sw)
    list(APPEND kem_sources "${crypto}/mlkem/sw_coding.c")
    list(APPEND dsa_sources "${crypto}/mldsa/sw_coding.c")
    set(defines "")
  endif()
  pqvp_add_firmware(remains_mlkem_${impl} SOURCES remains.c ${kem_sources} ${${impl}_sources}
                    INCLUDE_DIRECTORIES "${crypto}/mlkem" DEFINES MLKEM_K=2 ${defines})
  pqvp_add_firmware(remains_mldsa_${impl} SOURCES remains.c ${dsa_sources} ${${impl}_sources}
                    INCLUDE_DIRECTORIES "${crypto}/mldsa" DEFINES MLDSA_K=4 MLDSA_L=4 ${defines})
  list(APPEND images remains_mlkem_${impl} remains_mldsa_${impl})
  foreach(scheme mlkem512 mlkem768 mlkem1024 mldsa44 mldsa65 mldsa87)
    list(APPEND images firmware_${scheme}_${impl})
  endforeach()
endforeach()

pqvp_test(SOURCES acvp_test.cpp ntt_test.cpp records_test.cpp standards_test.cpp
          LIBRARIES cosim_blocks cosim_blocks_accelerator cosim_golden_fips cosim_golden_mldsa platform_formats_vectors
          DEPENDS pqvp firmware_mldsa44_ks2 ${images})
