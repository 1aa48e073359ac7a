pqvp_folder(SYSTEMC SOURCES bus.cpp PUBLIC models_common)
