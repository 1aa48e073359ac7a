pqvp_folder(SOURCES cipher.cpp sves.cpp PUBLIC models_accelerator PRIVATE models_sha2)
