/* Kyber's symmetric parts. Each *_end() wipes, and gives 0 or the error of a block. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A digest may overlap its message. G takes at most 64 bytes. */
void hash_h(uint8_t digest[32], const uint8_t* message, size_t size);
void hash_g(uint8_t digest[64], const uint8_t* message, size_t size);
int hashes_end(void);

/* The stream for an entry of the matrix, in pieces. */
enum { XOF_PIECE_BYTES = 112 };
void xof_begin(const uint8_t rho[32], uint8_t first, uint8_t second);
void xof_read(uint8_t piece[XOF_PIECE_BYTES]);

void prf(uint8_t* output, size_t size, const uint8_t key[32], uint8_t nonce);
int streams_end(void);
