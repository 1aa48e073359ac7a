pqvp_folder(SOURCES compression.cpp sha2.cpp PUBLIC models_accelerator)
