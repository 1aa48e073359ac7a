pqvp_folder(SOURCES connection.cpp monitor.cpp server.cpp target.cpp PUBLIC platform_soc)
