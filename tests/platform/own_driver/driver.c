/* Has comparator.sv do the comparison of a KEM's re-encryption. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { LEFT, RIGHT, RESULT = LEFT };

uint32_t comparator_differ(const void* a, const void* b, size_t size) {
    volatile uint32_t* const registers = (volatile uint32_t*)0x11000000;
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const uint8_t*)a + i, sizeof word);
        registers[LEFT] = word;
        memcpy(&word, (const uint8_t*)b + i, sizeof word);
        registers[RIGHT] = word;
    }
    return registers[RESULT];
}
