pqvp_folder(SYSTEMC SOURCES ram.cpp PUBLIC models_common)
