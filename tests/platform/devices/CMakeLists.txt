pqvp_add_firmware(storage SOURCES storage.c)
pqvp_add_firmware(storage_in_flash SOURCES storage.c LINKER_SCRIPT in_flash.ld)
pqvp_test(SOURCES storage_test.cpp DEPENDS pqvp storage storage_in_flash)
