pqvp_folder(SOURCES session.cpp PUBLIC platform_soc)
