pqvp_add_firmware(far_hash SOURCES far_hash.c)
pqvp_test(SOURCES streams_test.cpp DEPENDS pqvp far_hash firmware_mlkem768_hw firmware_lightsaber_hw)
