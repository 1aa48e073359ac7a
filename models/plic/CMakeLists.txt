pqvp_folder(SOURCES plic.cpp PUBLIC models_common models_regs)
