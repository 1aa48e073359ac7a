pqvp_folder(SOURCES sort.cpp PUBLIC models_fields)
