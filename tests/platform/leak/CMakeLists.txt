pqvp_add_firmware(leaky SOURCES leaky.c)
pqvp_test(SOURCES leak_test.cpp LIBRARIES platform_leak DEPENDS pqvp leaky)
