pqvp_folder(SYSTEMC SOURCES agenda.cpp clock.cpp peripheral.cpp target.cpp PUBLIC base PkgConfig::systemc)
