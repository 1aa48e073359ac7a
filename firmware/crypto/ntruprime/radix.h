/* NTRU Prime's Encode and Decode, for 2 to 65536 values below one modulus from 2 to 16383.
 * No time depends on the values. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Overwrites the values. */
void radix_encode(uint8_t* bytes, uint16_t* values, size_t count, uint32_t modulus);

void radix_decode(uint16_t* values, const uint8_t* bytes, size_t count, uint32_t modulus);
