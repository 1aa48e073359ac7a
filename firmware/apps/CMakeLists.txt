# The host includes harness/protocol.h.
pqvp_folder()
pqvp_subfolders()
