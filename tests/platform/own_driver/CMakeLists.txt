# LightSaber with a driver of a user's own, alone and beside our accelerators.
set(saber "${PQVP_FIRMWARE_DIR}/crypto/saber")
set(shared KIND kem INCLUDE_DIRECTORIES "${saber}" DEFINES SABER_L=2 ct_differ=comparator_differ
           SOURCES driver.c "${saber}/kem.c")
pqvp_add_firmware(own_driver_sw ${shared} "${saber}/sw.c" "${saber}/sw_hashes.c" "${saber}/ntt.c")
pqvp_add_firmware(own_driver_hw ${shared} "${saber}/hw.c")
pqvp_test(SOURCES own_driver_test.cpp DEPENDS pqvp own_driver_sw own_driver_hw firmware_lightsaber_sw)
