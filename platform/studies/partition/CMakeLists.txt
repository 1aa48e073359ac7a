pqvp_folder(COLD SOURCES study.cpp PUBLIC models_common platform_formats_html PRIVATE Boost::json platform_soc)
