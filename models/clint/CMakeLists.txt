pqvp_folder(SYSTEMC SOURCES clint.cpp PUBLIC models_common models_regs)
