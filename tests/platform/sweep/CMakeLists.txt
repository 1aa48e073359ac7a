pqvp_test(SOURCES sweep_test.cpp LIBRARIES platform_studies_sweep
          DEPENDS pqvp firmware_kummer_hw firmware_lightsaber_hw firmware_ntruhps2048509_hw)
