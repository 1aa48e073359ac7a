pqvp_folder(SOURCES polymul.cpp arguments.cpp PUBLIC models_fields)
