pqvp_add_firmware(far_hash SOURCES far_hash.c)
set(schemes frodokem640shake kummer mldsa44 mlkem768 ntruhps2048509 sntrup653 r5nd1cca0d
            rsa2048 lightsaber sikep434 ees1087ep1 kyber768card)
list(TRANSFORM schemes REPLACE ".+" "firmware_\\0_hw")
pqvp_test(SOURCES streams_test.cpp DEPENDS pqvp far_hash ${schemes})
