pqvp_folder(SYSTEMC SOURCES stub.cpp PUBLIC models_common)
