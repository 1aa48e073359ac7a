pqvp_folder(SYSTEMC SOURCES cell_file.cpp cells.cpp controllers.cpp PUBLIC models_controller models_ram)
