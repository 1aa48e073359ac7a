pqvp_folder(SOURCES finisher.cpp PUBLIC models_common models_regs)
