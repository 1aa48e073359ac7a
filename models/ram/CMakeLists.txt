pqvp_folder(SYSTEMC SOURCES ram.cpp storage.cpp PUBLIC base PkgConfig::systemc)
