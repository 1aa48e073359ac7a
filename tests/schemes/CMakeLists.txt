pqvp_test(SOURCES kat_test.cpp schemes_test.cpp LIBRARIES cosim_schemes DEPENDS pqvp firmware_lightsaber_sw)
