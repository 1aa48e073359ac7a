pqvp_folder(
  SYSTEMC COLD SOURCES script.cpp script_file.cpp trial.cpp
  PUBLIC cosim_check platform_soc platform_studies_compare
  PRIVATE platform_studies_process)
