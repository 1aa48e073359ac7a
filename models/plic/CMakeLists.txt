pqvp_folder(SYSTEMC SOURCES plic.cpp PUBLIC models_common models_regs)
