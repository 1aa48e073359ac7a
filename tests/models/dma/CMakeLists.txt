pqvp_test(SOURCES engine_test.cpp LIBRARIES models_dma)
