pqvp_folder(SYSTEMC SOURCES ram.cpp storage.cpp PUBLIC models_common)
