pqvp_folder(SOURCES bus.cpp bus_tap.cpp PUBLIC models_common)
