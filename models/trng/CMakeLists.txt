pqvp_folder(SYSTEMC SOURCES trng.cpp PUBLIC models_common models_regs)
