pqvp_folder(
  COLD
  SOURCES area.cpp pareto.cpp report.cpp synthesis.cpp
  PUBLIC platform_soc platform_studies_regress
  PRIVATE cosim_rtl_plugin platform_studies_process)
