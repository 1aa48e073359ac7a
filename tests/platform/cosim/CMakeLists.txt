pqvp_add_firmware(hashes SOURCES hashes.c)
pqvp_test(SOURCES comparison_test.cpp cosim_test.cpp fuzz_test.cpp loose_test.cpp verdict_test.cpp
          LIBRARIES platform_studies_compare platform_soc
          DEPENDS pqvp hashes firmware_lightsaber_hw firmware_lightsaber_sw firmware_saber_hw
                  firmware_saber_sw firmware_kummer_hw firmware_mlkem768_hw
                  firmware_frodokem640shake_hw firmware_sntrup653_hw)
