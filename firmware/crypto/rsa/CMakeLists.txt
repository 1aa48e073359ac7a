pqvp_card_firmware(rsa2048 hw SOURCES operations.c rsa.c)
pqvp_card_firmware(rsa2048 crt SOURCES operations.c rsa.c DEFINES RSA_CRT)
