pqvp_card_firmware(newhope1024cpa sw KIND kem SOURCES kem.c pke.c)
pqvp_card_firmware(newhope1024cca sw KIND kem SOURCES kem.c pke.c DEFINES NEWHOPE_CCA STACK_SIZE 3584)
