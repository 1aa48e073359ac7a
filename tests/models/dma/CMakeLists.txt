pqvp_test(SOURCES engine_test.cpp lent_runs_test.cpp platform_test.cpp
          LIBRARIES cosim_check models_dma models_keccak models_ram)
