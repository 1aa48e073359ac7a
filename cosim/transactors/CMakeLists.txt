pqvp_folder(
  SYSTEMC
  SOURCES ahb.cpp apb.cpp axi.cpp axi_stream.cpp bus_driver.cpp bus_pins.cpp bus_port.cpp
          bus_responder.cpp factory.cpp obi.cpp own_ports.cpp protocol.cpp protocol_checker.cpp
          sram.cpp stream_pins.cpp transactor.cpp wishbone.cpp
  PUBLIC cosim_rtl_run models_dma models_uart)
