pqvp_folder(SOURCES matmul.cpp PUBLIC models_accelerator)
