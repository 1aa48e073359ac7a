pqvp_folder(SOURCES trng.cpp PUBLIC models_common models_regs)
