pqvp_folder(SOURCES aes.cpp cipher.cpp PUBLIC models_accelerator)
