pqvp_folder(SOURCES sike.cpp PUBLIC models_microcode)
