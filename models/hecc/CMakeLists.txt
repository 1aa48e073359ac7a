pqvp_folder(SOURCES hecc.cpp PUBLIC models_microcode)
