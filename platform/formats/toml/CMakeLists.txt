pqvp_folder(COLD SOURCES toml_file.cpp PUBLIC base tomlplusplus::tomlplusplus)
