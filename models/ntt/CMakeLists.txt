pqvp_folder(SOURCES coding.cpp ntt.cpp ring.cpp PUBLIC models_fields)
