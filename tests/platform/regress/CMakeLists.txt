pqvp_add_firmware(parrot SOURCES parrot.c)
pqvp_add_firmware(grown_parrot SOURCES parrot.c DEFINES GROWN)
pqvp_add_firmware(exits SOURCES exits.c)
pqvp_test(
  SOURCES baseline_test.cpp expectations_test.cpp regress_test.cpp slurm_test.cpp stale_test.cpp
  DEPENDS pqvp parrot grown_parrot exits firmware_lightsaber_hw)
