pqvp_test(SOURCES every_block_test.cpp LIBRARIES cosim_blocks cosim_bridge)
