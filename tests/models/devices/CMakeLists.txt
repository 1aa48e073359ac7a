pqvp_test(SOURCES devices_test.cpp LIBRARIES models_bus models_clint models_plic models_ram models_uart)
