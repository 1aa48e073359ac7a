pqvp_folder(SOURCES block.cpp checker.cpp PRIVATE cosim_check cosim_golden_common models_bignum)
