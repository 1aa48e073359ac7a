/* ML-KEM (FIPS 203). For each set:
 *
 * keypair, encaps    draw from pqvp_random()
 * keypair_from_seed  takes d, and then z
 * encaps, decaps     check their key, and refuse a bad one. A bad ciphertext is no error: it gives
 *                    a secret that nobody else has.
 * check_ek, check_dk are the checks of sections 7.2 and 7.3, for a key as it was received */
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PQVP_MLKEM_SEED_BYTES 64
#define PQVP_MLKEM_SS_BYTES 32

#define PQVP_MLKEM512_EK_BYTES 800
#define PQVP_MLKEM512_DK_BYTES 1632
#define PQVP_MLKEM512_CT_BYTES 768
int pqvp_mlkem512_keypair(uint8_t* ek, uint8_t* dk);
int pqvp_mlkem512_keypair_from_seed(uint8_t* ek, uint8_t* dk, const uint8_t seed[64]);
int pqvp_mlkem512_encaps(uint8_t* ct, uint8_t* ss, const uint8_t* ek);
int pqvp_mlkem512_decaps(uint8_t* ss, const uint8_t* ct, const uint8_t* dk);
int pqvp_mlkem512_check_ek(const uint8_t* ek, size_t size);
int pqvp_mlkem512_check_dk(const uint8_t* dk, size_t size);

#define PQVP_MLKEM768_EK_BYTES 1184
#define PQVP_MLKEM768_DK_BYTES 2400
#define PQVP_MLKEM768_CT_BYTES 1088
int pqvp_mlkem768_keypair(uint8_t* ek, uint8_t* dk);
int pqvp_mlkem768_keypair_from_seed(uint8_t* ek, uint8_t* dk, const uint8_t seed[64]);
int pqvp_mlkem768_encaps(uint8_t* ct, uint8_t* ss, const uint8_t* ek);
int pqvp_mlkem768_decaps(uint8_t* ss, const uint8_t* ct, const uint8_t* dk);
int pqvp_mlkem768_check_ek(const uint8_t* ek, size_t size);
int pqvp_mlkem768_check_dk(const uint8_t* dk, size_t size);

#define PQVP_MLKEM1024_EK_BYTES 1568
#define PQVP_MLKEM1024_DK_BYTES 3168
#define PQVP_MLKEM1024_CT_BYTES 1568
int pqvp_mlkem1024_keypair(uint8_t* ek, uint8_t* dk);
int pqvp_mlkem1024_keypair_from_seed(uint8_t* ek, uint8_t* dk, const uint8_t seed[64]);
int pqvp_mlkem1024_encaps(uint8_t* ct, uint8_t* ss, const uint8_t* ek);
int pqvp_mlkem1024_decaps(uint8_t* ss, const uint8_t* ct, const uint8_t* dk);
int pqvp_mlkem1024_check_ek(const uint8_t* ek, size_t size);
int pqvp_mlkem1024_check_dk(const uint8_t* dk, size_t size);

#ifdef __cplusplus
}
#endif
