pqvp_folder(
  SYSTEMC SOURCES accelerator_site.cpp address_map.cpp board.cpp board_file.cpp catalog.cpp hardware.cpp host_console.cpp
          loader.cpp needs.cpp regions.cpp rescheduling.cpp soc.cpp
  PUBLIC cosim_blocks cosim_blocks_accelerator models_bus models_cpu models_dma models_ram models_slot models_trng models_uart
         platform_formats_elf platform_formats_report
  PRIVATE cosim_blocks_cpu tools_microcode cosim_blocks_system models_clint models_finisher models_plic platform_boards platform_formats_toml)
