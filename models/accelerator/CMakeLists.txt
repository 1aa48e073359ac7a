pqvp_folder(SOURCES model.cpp PUBLIC base models_common models_regs)
