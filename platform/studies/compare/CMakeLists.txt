pqvp_folder(
  SYSTEMC COLD
  SOURCES comparison.cpp event.cpp instruction_costs.cpp pair.cpp poll_filter.cpp report.cpp
          tolerance.cpp traffic.cpp traffic_recorder.cpp
  PUBLIC models_accelerator models_cpu platform_formats_html platform_formats_rdl platform_formats_report
  PRIVATE platform_soc)
