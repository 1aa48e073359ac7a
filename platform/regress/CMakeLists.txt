pqvp_folder(
  COLD
  SOURCES baseline.cpp case.cpp fingerprint.cpp judge.cpp local_runner.cpp matrix.cpp reports.cpp
          results_folder.cpp runner.cpp selection.cpp slurm.cpp slurm_runner.cpp suite.cpp worker.cpp
  PUBLIC platform_html
  PRIVATE Boost::json cosim_plugin cosim_schemes platform_soc platform_toml)
