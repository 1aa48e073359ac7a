pqvp_folder(VECTORIZED SOURCES polymul.cpp arguments.cpp PUBLIC models_fields PRIVATE PkgConfig::gmp)
