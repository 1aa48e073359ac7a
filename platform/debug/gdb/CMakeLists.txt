pqvp_folder(SYSTEMC COLD SOURCES connection.cpp monitor.cpp server.cpp target.cpp threads.cpp
            PUBLIC platform_debug_tasks PRIVATE platform_formats_html)
