/* Entries of FRODO_D bits, most significant bit first. Counts are multiples of 8. */
#pragma once

#include <stddef.h>
#include <stdint.h>

void frodo_pack(uint8_t* bytes, const uint16_t* entries, size_t count);

/* The bits of an entry above FRODO_D are arbitrary. */
void frodo_unpack(uint16_t* entries, const uint8_t* bytes, size_t count);
