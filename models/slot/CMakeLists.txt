pqvp_folder(SOURCES slot.cpp PUBLIC models_accelerator models_common)
