pqvp_folder(SYSTEMC SOURCES finisher.cpp PUBLIC models_common models_regs)
