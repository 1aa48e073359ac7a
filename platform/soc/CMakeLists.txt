pqvp_folder(
  SYSTEMC COLD
  SOURCES accelerator_site.cpp address_map.cpp block_tap.cpp board.cpp board_export.cpp board_file.cpp
          console_line.cpp core_file.cpp device_tree.cpp fabric.cpp host_console.cpp host_device.cpp loader.cpp
          needs.cpp part_type.cpp plugin_library.cpp regions.cpp
          power_supply.cpp rescheduling.cpp reset_tree.cpp rtl_table.cpp serial_port.cpp soc.cpp parts/controllers.cpp
          parts/core.cpp parts/devices.cpp parts/rtl_top.cpp
          parts/streams.cpp parts/tlm_adapter.cpp parts/tlm_model.cpp parts/user_rtl.cpp
  PUBLIC cosim_attach cosim_blocks cosim_blocks_accelerator models_cpu models_dma models_slot models_uart
         platform_formats_image platform_formats_report
  PRIVATE Boost::headers "${PQVP_FDT_LIBRARY}" cosim_blocks_attached cosim_blocks_cpu cosim_blocks_system cosim_blocks_user_core models_bus models_clint
          models_finisher models_plic models_ram models_stub models_trng platform_boards
          cosim_blocks_controllers
          platform_formats_html platform_formats_toml tools_microcode ${CMAKE_DL_LIBS})
