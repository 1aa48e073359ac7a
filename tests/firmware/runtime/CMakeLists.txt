pqvp_add_firmware(runtime_probe SOURCES runtime_probe.c OPTIONS -fno-builtin)
pqvp_test(SOURCES runtime_test.cpp LIBRARIES cosim_golden_common DEPENDS pqvp runtime_probe)
