set(images firmware_widths)
foreach(mistake DEEP_STACK WRITES_ROM LONG_OPERAND LARGE_OPERAND EVEN_MODULUS LONG_MODULUS)
  pqvp_add_firmware(card_${mistake} SOURCES mistakes.c DEFINES ${mistake} STACK_SIZE 2K
                    LINKER_SCRIPT "${PQVP_FIRMWARE_DIR}/bsp/smartcard.ld")
  list(APPEND images card_${mistake})
endforeach()

get_property(schemes GLOBAL PROPERTY PQVP_CARD_IMAGES)
pqvp_test(SOURCES smartcard_test.cpp DEPENDS pqvp firmware_saber_sw ${images} ${schemes})
