pqvp_folder(VECTORIZED SOURCES coding.cpp ntt.cpp ring.cpp PUBLIC models_fields)
