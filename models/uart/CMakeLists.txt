pqvp_folder(SYSTEMC SOURCES uart.cpp PUBLIC models_common models_regs)
