pqvp_add_firmware(trng_firmware SOURCES entropy.c)
pqvp_test(SOURCES trng_test.cpp DEPENDS pqvp trng_firmware)
