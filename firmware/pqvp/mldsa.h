/* ML-DSA (FIPS 204). For each set:
 *
 * keypair, sign      draw from pqvp_random()
 * verify             gives 0 only for a valid signature
 * sign_message, verify_message
 *                    take a message in any form. `rnd` is null to hedge from pqvp_random(), 32
 *                    zeros for a deterministic signature, or 32 random bytes.
 * start_signing, start_verifying
 *                    begin a message in parts. Absorb those, and squeeze PQVP_MLDSA_MU_BYTES for a
 *                    PQVP_MESSAGE_MU.
 * check_sk           checks the ranges of a private key, and that its parts belong together.
 *                    Signing trusts the key. */
#pragma once

#include "pqvp/hash.h"
#include "pqvp/message.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PQVP_MLDSA_SEED_BYTES 32
#define PQVP_MLDSA_RND_BYTES 32
#define PQVP_MLDSA_MU_BYTES 64

#define PQVP_MLDSA44_PK_BYTES 1312
#define PQVP_MLDSA44_SK_BYTES 2560
#define PQVP_MLDSA44_SIG_BYTES 2420
int pqvp_mldsa44_keypair(uint8_t* pk, uint8_t* sk);
int pqvp_mldsa44_keypair_from_seed(uint8_t* pk, uint8_t* sk, const uint8_t seed[32]);
int pqvp_mldsa44_sign(uint8_t* sig, const uint8_t* msg, size_t msg_size, const uint8_t* ctx,
                      size_t ctx_size, const uint8_t* sk);
int pqvp_mldsa44_sign_deterministic(uint8_t* sig, const uint8_t* msg, size_t msg_size,
                                    const uint8_t* ctx, size_t ctx_size, const uint8_t* sk);
int pqvp_mldsa44_verify(const uint8_t* sig, size_t sig_size, const uint8_t* msg, size_t msg_size,
                        const uint8_t* ctx, size_t ctx_size, const uint8_t* pk);
int pqvp_mldsa44_sign_message(uint8_t* sig, const pqvp_message* message, const uint8_t* sk,
                              const uint8_t* rnd);
int pqvp_mldsa44_verify_message(const uint8_t* sig, size_t sig_size, const pqvp_message* message,
                                const uint8_t* pk);
int pqvp_mldsa44_start_signing(pqvp_hash_state* mu, const uint8_t* ctx, size_t ctx_size,
                               const uint8_t* sk);
int pqvp_mldsa44_start_verifying(pqvp_hash_state* mu, const uint8_t* ctx, size_t ctx_size,
                                 const uint8_t* pk);
int pqvp_mldsa44_check_sk(const uint8_t* sk, size_t size);

#define PQVP_MLDSA65_PK_BYTES 1952
#define PQVP_MLDSA65_SK_BYTES 4032
#define PQVP_MLDSA65_SIG_BYTES 3309
int pqvp_mldsa65_keypair(uint8_t* pk, uint8_t* sk);
int pqvp_mldsa65_keypair_from_seed(uint8_t* pk, uint8_t* sk, const uint8_t seed[32]);
int pqvp_mldsa65_sign(uint8_t* sig, const uint8_t* msg, size_t msg_size, const uint8_t* ctx,
                      size_t ctx_size, const uint8_t* sk);
int pqvp_mldsa65_sign_deterministic(uint8_t* sig, const uint8_t* msg, size_t msg_size,
                                    const uint8_t* ctx, size_t ctx_size, const uint8_t* sk);
int pqvp_mldsa65_verify(const uint8_t* sig, size_t sig_size, const uint8_t* msg, size_t msg_size,
                        const uint8_t* ctx, size_t ctx_size, const uint8_t* pk);
int pqvp_mldsa65_sign_message(uint8_t* sig, const pqvp_message* message, const uint8_t* sk,
                              const uint8_t* rnd);
int pqvp_mldsa65_verify_message(const uint8_t* sig, size_t sig_size, const pqvp_message* message,
                                const uint8_t* pk);
int pqvp_mldsa65_start_signing(pqvp_hash_state* mu, const uint8_t* ctx, size_t ctx_size,
                               const uint8_t* sk);
int pqvp_mldsa65_start_verifying(pqvp_hash_state* mu, const uint8_t* ctx, size_t ctx_size,
                                 const uint8_t* pk);
int pqvp_mldsa65_check_sk(const uint8_t* sk, size_t size);

#define PQVP_MLDSA87_PK_BYTES 2592
#define PQVP_MLDSA87_SK_BYTES 4896
#define PQVP_MLDSA87_SIG_BYTES 4627
int pqvp_mldsa87_keypair(uint8_t* pk, uint8_t* sk);
int pqvp_mldsa87_keypair_from_seed(uint8_t* pk, uint8_t* sk, const uint8_t seed[32]);
int pqvp_mldsa87_sign(uint8_t* sig, const uint8_t* msg, size_t msg_size, const uint8_t* ctx,
                      size_t ctx_size, const uint8_t* sk);
int pqvp_mldsa87_sign_deterministic(uint8_t* sig, const uint8_t* msg, size_t msg_size,
                                    const uint8_t* ctx, size_t ctx_size, const uint8_t* sk);
int pqvp_mldsa87_verify(const uint8_t* sig, size_t sig_size, const uint8_t* msg, size_t msg_size,
                        const uint8_t* ctx, size_t ctx_size, const uint8_t* pk);
int pqvp_mldsa87_sign_message(uint8_t* sig, const pqvp_message* message, const uint8_t* sk,
                              const uint8_t* rnd);
int pqvp_mldsa87_verify_message(const uint8_t* sig, size_t sig_size, const pqvp_message* message,
                                const uint8_t* pk);
int pqvp_mldsa87_start_signing(pqvp_hash_state* mu, const uint8_t* ctx, size_t ctx_size,
                               const uint8_t* sk);
int pqvp_mldsa87_start_verifying(pqvp_hash_state* mu, const uint8_t* ctx, size_t ctx_size,
                                 const uint8_t* pk);
int pqvp_mldsa87_check_sk(const uint8_t* sk, size_t size);

#ifdef __cplusplus
}
#endif
