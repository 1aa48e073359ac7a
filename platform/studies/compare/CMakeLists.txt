pqvp_folder(COLD SOURCES comparison.cpp event.cpp report.cpp PUBLIC models_common platform_formats_html PRIVATE platform_soc)
