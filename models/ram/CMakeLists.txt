pqvp_folder(SOURCES ram.cpp storage.cpp PUBLIC base PkgConfig::systemc)
