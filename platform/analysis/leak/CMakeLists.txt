pqvp_folder(
  SYSTEMC SOURCES accepted_findings.cpp block_taint.cpp cpu_taint.cpp dma_taint.cpp findings.cpp
          leak_check.cpp managers.cpp propagation.cpp shadow_memory.cpp uninitialized_check.cpp
  PUBLIC platform_debug
  PRIVATE cosim_blocks platform_formats_toml)
