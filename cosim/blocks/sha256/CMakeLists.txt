pqvp_folder(SOURCES block.cpp PUBLIC cosim_check PRIVATE cosim_golden_common models_sha2)
