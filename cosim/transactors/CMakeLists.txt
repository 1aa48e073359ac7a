pqvp_folder(SYSTEMC SOURCES axi_lite_manager.cpp bus_pins.cpp protocol_checker.cpp stream_pins.cpp
            PUBLIC cosim_rtl_run models_dma models_uart)
