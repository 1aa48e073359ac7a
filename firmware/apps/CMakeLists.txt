pqvp_add_firmware_library(firmware_harness SOURCES harness/harness.c)

# The host includes harness/protocol.h.
pqvp_folder()
