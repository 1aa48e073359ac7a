pqvp_add_firmware(firmware_widths SOURCES widths.c OUTPUT "${PROJECT_BINARY_DIR}/firmware/widths.elf"
                  STACK_SIZE 2K LINKER_SCRIPT "${PQVP_FIRMWARE_DIR}/bsp/smartcard.ld")
