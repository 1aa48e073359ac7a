pqvp_folder(SOURCES block.cpp PRIVATE cosim_check cosim_golden_frodo models_matmul)
