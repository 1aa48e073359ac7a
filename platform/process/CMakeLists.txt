pqvp_folder(SOURCES child.cpp PUBLIC platform_report)
