pqvp_folder(SOURCES clint.cpp PUBLIC models_common models_regs)
