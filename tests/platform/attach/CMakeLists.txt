pqvp_add_firmware(attached_streams SOURCES streams.c)
pqvp_test(SOURCES attach_test.cpp sources_test.cpp DEPENDS pqvp probe probe_model attached_streams)
