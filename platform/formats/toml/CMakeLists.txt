pqvp_folder(COLD SOURCES toml_file.cpp toml_library.cpp PUBLIC base)
target_include_directories(platform_formats_toml SYSTEM PUBLIC "${PQVP_TOML_DIR}")
target_compile_definitions(platform_formats_toml PUBLIC TOML_HEADER_ONLY=0)
set_source_files_properties(toml_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
