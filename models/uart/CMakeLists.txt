pqvp_folder(SOURCES uart.cpp PUBLIC models_common models_regs)
