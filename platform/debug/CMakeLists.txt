pqvp_folder(
  SYSTEMC COLD SOURCES backtrace.cpp crash_report.cpp dma_checks.cpp driver_checks.cpp footprint.cpp htif.cpp semihosting.cpp
          session.cpp shared_folder.cpp stack_guard.cpp warnings.cpp
  PUBLIC platform_debug_tasks
  PRIVATE models_plic platform_debug_gdb)
pqvp_subfolders()
