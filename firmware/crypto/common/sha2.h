/* SHA-256 and SHA-512 (FIPS 180-4) in software. They wipe their state. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { SHA256_SIZE = 32, SHA256_BLOCK_SIZE = 64, SHA512_SIZE = 64, SHA512_BLOCK_SIZE = 128 };

/* The digest may overlap the message. */
void sha256(uint8_t digest[SHA256_SIZE], const void* message, size_t size);
void sha512(uint8_t digest[SHA512_SIZE], const void* message, size_t size);

/* The digest of the byte `prefix` and then the message. */
void sha512_prefixed(uint8_t digest[SHA512_SIZE], uint8_t prefix, const void* message, size_t size);

/* The parts of SHA-256, for a caller that pads by itself. */
void sha256_init(uint32_t hash[8]);
void sha256_compress(uint32_t hash[8], const uint8_t block[SHA256_BLOCK_SIZE]);
void sha256_digest(uint8_t digest[SHA256_SIZE], const uint32_t hash[8]);
