/* SHA-512 and AES-256, on the blocks or on the CPU as POLY_HW says. */
#pragma once

#include <stddef.h>

#include "api.h"

/* The first byte of what is hashed says what the hash is for. */
typedef enum {
    HASH_REJECTED,
    HASH_SESSION,
    HASH_CONFIRM,
    HASH_INPUT,
    HASH_PUBLIC_KEY,
    HASH_SHORT,
} hash_domain;

/* Half of SHA-512(domain, first, second). `second` may be empty; if not, `first` is a hash's size.
 * The domain may be secret, and the digest may be either input. */
void prime_hash(uint8_t digest[PRIME_HASH_BYTES], hash_domain domain, const uint8_t* first,
                size_t first_size, const uint8_t* second, size_t second_size);

/* The key stream of AES-256 from the counter 0. */
void prime_expand(uint32_t words[PRIME_P], const uint8_t key[PRIME_SEED_BYTES]);

/* As poly_finish(), for these blocks too. */
int prime_finish(void);
