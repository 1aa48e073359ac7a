pqvp_folder(SYSTEMC COLD SOURCES freertos.cpp tasks.cpp PUBLIC platform_soc)
