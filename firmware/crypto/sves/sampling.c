#include "sampling.h"

#include "crypto/common/constant_time.h"
#include "packing.h"

enum { CHUNK_BITS = 13, BITMAP_WORDS = (SVES_N + 31) / 32, DISTANCE_SHIFT = 16 };

typedef uint32_t bitmap[BITMAP_WORDS];

static void hash_stream(uint8_t* stream, const uint8_t z[SHA256_SIZE], size_t hashes) {
    /* Z, the counter, and the padding of those 288 bits. */
    uint8_t block[SHA256_BLOCK_SIZE] = {[36] = 0x80, [62] = 288 >> 8, [63] = 288 & 0xff};
    uint32_t hash[8];
    memcpy(block, z, SHA256_SIZE);
    for (size_t counter = 0; counter < hashes; counter++) {
        block[35] = (uint8_t)counter;
        sha256_init(hash);
        sha256_compress(hash, block);
        sha256_digest(stream + counter * SHA256_SIZE, hash);
    }
    wipe(block, sizeof block);
    wipe(hash, sizeof hash);
}

/* An entry is 0, or has a value and the number of places to move it down, which is at most
 * `max_distance`. Moving by each bit of the distance in turn, the lowest first, no two collide. */
static void compact(uint32_t* entries, size_t count, size_t max_distance) {
    for (unsigned bit = 0; 1U << bit <= max_distance; bit++) {
        const uint32_t* end = entries + count;
#pragma GCC unroll 4
        for (uint32_t *to = entries, *from = entries + (1U << bit); from != end; to++, from++) {
            const uint32_t entry = *from;
            const uint32_t moved =
                entry & (uint32_t)((int32_t)(entry << (31 - DISTANCE_SHIFT - bit)) >> 31);
            *from = entry ^ moved;
            *to |= moved;
        }
    }
}

/* If `enable` is 1, sets the bit. Gives the mask for "it was clear". Every word is visited. */
static uint32_t insert(bitmap set, uint32_t index, uint32_t enable) {
    const uint32_t bit = ct_barrier(enable << index % 32);
    const uint32_t word = ct_barrier(index / 32);
    uint32_t changed = 0;
#pragma GCC unroll 47
    for (uint32_t i = 0; i < BITMAP_WORDS; i++) {
        const uint32_t before = set[i];
        set[i] = before | bit * ct_barrier(word == i);
        changed = ct_barrier(changed | (before ^ set[i]));
    }
    return ct_mask_nonzero(changed);
}

uint32_t sample_indices(int16_t* indices, size_t count, const uint8_t z[SHA256_SIZE],
                        size_t hashes) {
    enum { MAX_CHUNKS = 8 * SHA256_SIZE * MAX_HASHES / CHUNK_BITS, RANGE = 1 << CHUNK_BITS };
    const size_t chunk_count = 8 * SHA256_SIZE * hashes / CHUNK_BITS;
    uint8_t stream[SHA256_SIZE * MAX_HASHES];
    int16_t chunks[MAX_CHUNKS];
    uint32_t entries[MAX_CHUNKS];
    bitmap taken = {0};

    hash_stream(stream, z, hashes);
    unpack_fields(chunks, stream, chunk_count, CHUNK_BITS);
    uint32_t found = 0;
    for (size_t i = 0; i < chunk_count; i++) {
        const uint32_t chunk = (uint32_t)chunks[i] % RANGE;
        const uint32_t quotient = chunk * ((1U << 24) / SVES_N + 1) >> 24; /* Exact for 13 bits. */
        const uint32_t index = chunk - quotient * SVES_N;
        const uint32_t fresh = insert(taken, index, (quotient < RANGE / SVES_N) & (found < count));
        entries[i] = fresh & (index | (uint32_t)(i - found) << DISTANCE_SHIFT);
        found -= fresh;
    }
    compact(entries, chunk_count, chunk_count - count);
    for (size_t i = 0; i < count; i++) {
        indices[i] = (int16_t)entries[i];
    }
    wipe(stream, SHA256_SIZE * hashes);
    wipe(chunks, chunk_count * sizeof *chunks);
    wipe(entries, chunk_count * sizeof *entries);
    wipe(taken, sizeof taken);
    return ct_mask_less(found, (uint32_t)count);
}

uint32_t to_ternary(polynomial result, const int16_t* indices, size_t count, size_t plus) {
    bitmap taken = {0};
    bitmap positive = {0};
    uint32_t all_fresh = ~0U;
    for (size_t i = 0; i < count; i++) {
        if (i == plus) {
            memcpy(positive, taken, sizeof taken);
        }
        all_fresh &= insert(taken, (uint16_t)indices[i], (uint16_t)indices[i] < SVES_N);
    }
    for (size_t word = 0; word < BITMAP_WORDS; word++) {
        const uint32_t ones = positive[word], nonzero = taken[word];
#pragma GCC unroll 32
        for (size_t bit = 0; bit < 32; bit++) {
            if (32 * word + bit < SVES_N) {
                result[32 * word + bit] = (int16_t)(2 * (ones >> bit & 1) - (nonzero >> bit & 1));
            }
        }
    }
    wipe(taken, sizeof taken);
    wipe(positive, sizeof positive);
    return ~all_fresh;
}

uint32_t sample_mask(polynomial mask, const polynomial big_r) {
    enum { SIZE = SHA256_SIZE * SVES_MASK_HASHES, NEEDED = (SVES_N + 4) / 5 };
    struct {
        uint8_t seed[(SVES_N + 3) / 4];
        uint8_t z[SHA256_SIZE];
        uint8_t stream[SIZE];
        uint32_t entries[SIZE];
    } s;

    pack_fields(s.seed, big_r, SVES_N, 2);
    sha256(s.z, s.seed, sizeof s.seed);
    hash_stream(s.stream, s.z, SVES_MASK_HASHES);
    uint32_t skipped = 0;
    for (size_t i = 0; i < SIZE; i++) {
        const uint32_t usable = ct_mask_less(s.stream[i], 243);
        s.entries[i] = usable & (s.stream[i] | skipped << DISTANCE_SHIFT);
        skipped += usable + 1;
    }
    compact(s.entries, SIZE, SIZE - NEEDED);
    for (size_t group = 0; group < NEEDED; group++) {
        uint32_t rest = s.entries[group] & 0xff;
#pragma GCC unroll 5
        for (size_t digit = 0; digit < 5; digit++, rest = third(rest)) {
            if (5 * group + digit < SVES_N) {
                mask[5 * group + digit] = (int16_t)(rest - 3 * third(rest));
            }
        }
    }
    wipe(&s, sizeof s);
    return ct_mask_less(SIZE - NEEDED, skipped);
}
