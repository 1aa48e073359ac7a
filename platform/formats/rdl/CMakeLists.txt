pqvp_folder(COLD SOURCES register_map.cpp PUBLIC base PRIVATE Boost::json)
