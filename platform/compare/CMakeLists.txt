pqvp_folder(COLD SOURCES comparison.cpp event.cpp report.cpp PUBLIC models_common platform_html PRIVATE platform_soc)
