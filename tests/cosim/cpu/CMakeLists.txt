pqvp_test(SOURCES cpu_test.cpp LIBRARIES cosim_blocks_cpu)
