pqvp_folder(SYSTEMC SOURCES slot.cpp PUBLIC models_accelerator models_common)
