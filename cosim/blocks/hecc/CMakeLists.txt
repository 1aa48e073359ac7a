pqvp_folder(SOURCES block.cpp PRIVATE cosim_field_processor models_hecc)
