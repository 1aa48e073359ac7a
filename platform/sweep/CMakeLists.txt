pqvp_folder(
  COLD
  SOURCES area.cpp pareto.cpp report.cpp synthesis.cpp
  PUBLIC platform_regress
  PRIVATE Boost::json cosim_plugin platform_process platform_soc)
