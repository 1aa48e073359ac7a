pqvp_add_firmware(havoc SOURCES havoc.c)
pqvp_test(
  SOURCES firmware_test.cpp host_limits_test.cpp readers_test.cpp
  DEPENDS pqvp havoc firmware_rsa2048_crt firmware_lightsaber_hw firmware_lightsaber_sw firmware_kummer_hw)
