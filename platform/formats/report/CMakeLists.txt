pqvp_folder(COLD SOURCES checks.cpp json.cpp progress.cpp table.cpp PUBLIC base Boost::json)
