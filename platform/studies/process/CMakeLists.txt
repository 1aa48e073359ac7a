pqvp_folder(COLD SOURCES child.cpp PUBLIC platform_formats_report)
