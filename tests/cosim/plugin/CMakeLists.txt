pqvp_test(SOURCES plugin_test.cpp LIBRARIES cosim_plugin)
