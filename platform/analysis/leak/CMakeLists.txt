pqvp_folder(
  SYSTEMC SOURCES block_taint.cpp cpu_taint.cpp dma_taint.cpp findings.cpp leak_check.cpp propagation.cpp
          shadow_memory.cpp
  PUBLIC platform_debug
  PRIVATE cosim_blocks)
