/* SHA-3, SHAKE and cSHAKE in software. The one-call forms wipe their state. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* In bytes. */
enum { SHAKE128_RATE = 168, SHAKE256_RATE = 136, SHA3_256_RATE = 136, SHA3_512_RATE = 72 };

/* The domain bits, with the first bit of the padding. */
enum { SHA3_SUFFIX = 0x06, SHAKE_SUFFIX = 0x1f, CSHAKE_SUFFIX = 0x04 };

typedef struct {
    uint64_t lanes[25];
    size_t rate;
    size_t position;
    uint8_t suffix; /* 0 once squeezing has begun. */
} sponge;

void sponge_init(sponge* state, size_t rate, uint8_t suffix);
void sponge_absorb(sponge* state, const void* data, size_t size);

/* The first call pads the message. */
void sponge_squeeze(sponge* state, void* output, size_t size);

/* Starts cSHAKE at SHAKE128_RATE or SHAKE256_RATE; with two empty strings, that is SHAKE. */
void cshake_init(sponge* state, size_t rate, const void* function_name, size_t name_size,
                 const void* customization, size_t customization_size);

/* The output may overlap the message. */
void sha3_256(uint8_t digest[32], const void* message, size_t size);
void sha3_512(uint8_t digest[64], const void* message, size_t size);
void shake128(void* output, size_t output_size, const void* message, size_t size);
void shake256(void* output, size_t output_size, const void* message, size_t size);
