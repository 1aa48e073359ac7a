pqvp_folder(SYSTEMC SOURCES controller_model.cpp PUBLIC models_common models_regs)
