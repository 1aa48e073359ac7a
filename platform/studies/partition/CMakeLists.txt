pqvp_folder(COLD SOURCES study.cpp PUBLIC models_common platform_formats_html PRIVATE platform_soc)
