/* Values of up to 16 bits in byte strings, least significant bit first. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Takes the low `width` bits of each value. Zero bits fill the last byte. */
void pack_bits(uint8_t* bytes, const uint16_t* values, size_t count, unsigned width);

void unpack_bits(uint16_t* values, const uint8_t* bytes, size_t count, unsigned width);
