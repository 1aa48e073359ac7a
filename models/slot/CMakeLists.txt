pqvp_folder(SYSTEMC SOURCES slot.cpp stream_target.cpp PUBLIC models_accelerator models_common)
