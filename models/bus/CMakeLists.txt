pqvp_folder(SYSTEMC SOURCES bus.cpp bus_tap.cpp PUBLIC models_common)
