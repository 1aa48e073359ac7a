pqvp_folder(VECTORIZED SOURCES matmul.cpp PUBLIC models_accelerator)
