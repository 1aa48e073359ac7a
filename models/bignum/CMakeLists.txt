pqvp_folder(SOURCES bignum.cpp PUBLIC models_accelerator PkgConfig::gmp)
