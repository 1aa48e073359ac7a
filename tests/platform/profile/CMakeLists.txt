pqvp_add_firmware(profiled SOURCES profiled.c)
pqvp_test(SOURCES profile_test.cpp DEPENDS pqvp profiled)
