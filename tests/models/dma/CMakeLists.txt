pqvp_test(SOURCES engine_test.cpp platform_test.cpp LIBRARIES models_dma models_keccak models_ram)
