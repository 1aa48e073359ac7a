pqvp_folder(PUBLIC models_common)
