pqvp_test(SOURCES clocked_design_test.cpp LIBRARIES cosim_bridge fstapi)
