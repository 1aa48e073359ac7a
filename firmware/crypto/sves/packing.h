/* Fields of up to 16 bits in byte strings. SVES puts the most significant bit first. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Takes the low `width` bits of each value. Zero bits fill the last byte. */
void pack_fields(uint8_t* bytes, const int16_t* values, size_t count, unsigned width);

/* The top bit of a field is its sign. */
void unpack_fields(int16_t* values, const uint8_t* bytes, size_t count, unsigned width);
