pqvp_folder(SYSTEMC COLD SOURCES connection.cpp monitor.cpp server.cpp target.cpp PUBLIC platform_soc)
