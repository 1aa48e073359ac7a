pqvp_folder(SOURCES field_model.cpp PUBLIC models_accelerator)
