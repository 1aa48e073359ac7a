pqvp_folder(SOURCES field_model.cpp gearbox.cpp PUBLIC models_accelerator)
