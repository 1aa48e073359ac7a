pqvp_add_firmware(parrot SOURCES parrot.c)
pqvp_add_firmware(grown_parrot SOURCES parrot.c DEFINES GROWN)
pqvp_test(SOURCES regress_test.cpp slurm_test.cpp DEPENDS pqvp parrot grown_parrot)
