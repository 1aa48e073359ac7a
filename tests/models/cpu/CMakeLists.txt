pqvp_add_firmware(cpu_corners SOURCES corners.S)
pqvp_add_firmware(cpu_scheduler SOURCES scheduler.c)
pqvp_test(SOURCES cpu_test.cpp device_calls_test.cpp LIBRARIES cosim_blocks_cpu DEPENDS pqvp cpu_corners cpu_scheduler)
