pqvp_folder(COLD SOURCES json.cpp progress.cpp table.cpp PUBLIC base PRIVATE Boost::json)
