set(images "")
foreach(scheme mlkem512 mlkem768 mlkem1024 mldsa44 mldsa65 mldsa87)
  list(APPEND images firmware_${scheme}_hw firmware_${scheme}_sw firmware_${scheme}_bitmanip)
endforeach()

pqvp_test(SOURCES acvp_test.cpp ntt_test.cpp records_test.cpp standards_test.cpp
          LIBRARIES cosim_blocks cosim_blocks_accelerator cosim_golden_fips cosim_golden_mldsa platform_formats_vectors
          DEPENDS pqvp firmware_mldsa44_ks2 ${images})
