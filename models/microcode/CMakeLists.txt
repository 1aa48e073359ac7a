pqvp_folder(SOURCES instruction.cpp PUBLIC base)
