pqvp_add_firmware(polymul_streams SOURCES streams.c)
pqvp_add_firmware(polymul_driver SOURCES driver.c)

set(round5 "${PQVP_FIRMWARE_DIR}/crypto/round5")
foreach(category 1 3 5)
  pqvp_add_firmware(xe5_${category} SOURCES xe5_errors.c "${round5}/xe5.c"
    INCLUDE_DIRECTORIES "${round5}" DEFINES ROUND5_CATEGORY=${category} ROUND5_CORRECTS=5)
endforeach()

foreach(scheme ntruhps2048509 ntruhrss701 sntrup653 ntrulpr653 r5nd1cca5d)
  list(APPEND images firmware_${scheme}_sw firmware_${scheme}_hw)
endforeach()

pqvp_test(SOURCES polymul_test.cpp LIBRARIES cosim_blocks_accelerator cosim_blocks platform_formats_vectors
          DEPENDS pqvp polymul_streams polymul_driver xe5_1 xe5_3 xe5_5 firmware_lightsaber_hw
                  firmware_saber_hw ${images})
