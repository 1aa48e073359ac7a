#include "crypto/common/sha2.h"

#include <string.h>

#include "crypto/common/constant_time.h"

/* SHA-256 uses the top halves of both tables. */
static const uint64_t initial_hash[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                         0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                         0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

static const uint64_t round_constants[80] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc,
    0x3956c25bf348b538, 0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118,
    0xd807aa98a3030242, 0x12835b0145706fbe, 0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2,
    0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235, 0xc19bf174cf692694,
    0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5,
    0x983e5152ee66dfab, 0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4,
    0xc6e00bf33da88fc2, 0xd5a79147930aa725, 0x06ca6351e003826f, 0x142929670a0e6e70,
    0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed, 0x53380d139d95b3df,
    0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30,
    0xd192e819d6ef5218, 0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8,
    0x19a4c116b8d2d0c8, 0x1e376c085141ab53, 0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8,
    0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373, 0x682e6ff3d6b2b8a3,
    0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b,
    0xca273eceea26619c, 0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178,
    0x06f067aa72176fba, 0x0a637dc5a2c898a6, 0x113f9804bef90dae, 0x1b710b35131c471b,
    0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc, 0x431d67c49c100d4c,
    0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};

#define ROTATE(x, bits) ((x) >> (bits) | (x) << (8 * sizeof(x) - (bits)))
#define BIG_SIGMA(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ ROTATE(x, c))
#define SMALL_SIGMA(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ (x) >> (c))

/* Working variable `letter` (a is 0) in round t. The names move, so that the values need not. */
#define V(letter) v[((letter) + 16 - t) % 8]

#define ROUND(sigma_a, sigma_e, addend)                                 \
    do {                                                                \
        V(7) += (sigma_e) + (V(6) ^ (V(4) & (V(5) ^ V(6)))) + (addend); \
        V(3) += V(7);                                                   \
        V(7) += (sigma_a) + (V(1) ^ ((V(0) ^ V(1)) & (V(1) ^ V(2))));   \
    } while (0)

static inline uint32_t load_big_endian(const uint8_t* bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void store_big_endian(uint8_t* bytes, uint32_t word) {
    bytes[0] = (uint8_t)(word >> 24);
    bytes[1] = (uint8_t)(word >> 16);
    bytes[2] = (uint8_t)(word >> 8);
    bytes[3] = (uint8_t)word;
}

void sha256_init(uint32_t hash[8]) {
    for (size_t i = 0; i < 8; i++) {
        hash[i] = (uint32_t)(initial_hash[i] >> 32);
    }
}

void sha256_compress(uint32_t hash[8], const uint8_t block[SHA256_BLOCK_SIZE]) {
    uint32_t w[64];
    for (size_t t = 0; t < 16; t++) {
        w[t] = load_big_endian(block + 4 * t);
    }
#pragma GCC unroll 8
    for (size_t t = 16; t < 64; t++) {
        w[t] = SMALL_SIGMA(w[t - 2], 17, 19, 10) + w[t - 7] + SMALL_SIGMA(w[t - 15], 7, 18, 3) +
               w[t - 16];
    }
    uint32_t v[8] = {hash[0], hash[1], hash[2], hash[3], hash[4], hash[5], hash[6], hash[7]};
    for (size_t base = 0; base < 64; base += 8) {
#pragma GCC unroll 8
        for (size_t t = 0; t < 8; t++) {
            ROUND(BIG_SIGMA(V(0), 2, 13, 22), BIG_SIGMA(V(4), 6, 11, 25),
                  (uint32_t)(round_constants[base + t] >> 32) + w[base + t]);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        hash[i] += v[i];
    }
    wipe(w, sizeof w);
}

void sha256_digest(uint8_t digest[SHA256_SIZE], const uint32_t hash[8]) {
    for (size_t i = 0; i < 8; i++) {
        store_big_endian(digest + 4 * i, hash[i]);
    }
}

static void sha512_compress(uint64_t hash[8], const uint8_t block[SHA512_BLOCK_SIZE]) {
    uint64_t w[80];
    for (size_t t = 0; t < 16; t++) {
        w[t] = (uint64_t)load_big_endian(block + 8 * t) << 32 | load_big_endian(block + 8 * t + 4);
    }
    for (size_t t = 16; t < 80; t++) {
        w[t] = SMALL_SIGMA(w[t - 2], 19, 61, 6) + w[t - 7] + SMALL_SIGMA(w[t - 15], 1, 8, 7) +
               w[t - 16];
    }
    uint64_t v[8] = {hash[0], hash[1], hash[2], hash[3], hash[4], hash[5], hash[6], hash[7]};
    for (size_t base = 0; base < 80; base += 8) {
#pragma GCC unroll 8
        for (size_t t = 0; t < 8; t++) {
            ROUND(BIG_SIGMA(V(0), 28, 34, 39), BIG_SIGMA(V(4), 14, 18, 41),
                  round_constants[base + t] + w[base + t]);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        hash[i] += v[i];
    }
    wipe(w, sizeof w);
}

/* Pads `tail`, which has room for two blocks and starts with the last bytes of a message of `total`
 * bytes. Gives the padded length. */
static size_t pad(uint8_t* tail, size_t total, size_t block_size) {
    const size_t used = total & (block_size - 1);
    const size_t end = used + block_size / 8 < block_size ? block_size : 2 * block_size;
    memset(tail + used, 0, end - used);
    tail[used] = 0x80;
    store_big_endian(tail + end - 8, (uint32_t)(total >> 29));
    store_big_endian(tail + end - 4, (uint32_t)(total << 3));
    return end;
}

void sha256(uint8_t digest[SHA256_SIZE], const void* message, size_t size) {
    const uint8_t* next = message;
    uint32_t hash[8];
    uint8_t tail[2 * SHA256_BLOCK_SIZE];

    sha256_init(hash);
    for (size_t block = 0; block < size / SHA256_BLOCK_SIZE; block++, next += SHA256_BLOCK_SIZE) {
        sha256_compress(hash, next);
    }
    memcpy(tail, next, size % SHA256_BLOCK_SIZE);
    const size_t end = pad(tail, size, SHA256_BLOCK_SIZE);
    for (size_t at = 0; at < end; at += SHA256_BLOCK_SIZE) {
        sha256_compress(hash, tail + at);
    }
    sha256_digest(digest, hash);
    wipe(hash, sizeof hash);
    wipe(tail, sizeof tail);
}

/* Hashes the first `used` bytes of `tail`, fewer than a block, and then the message. */
static void sha512_after(uint8_t digest[SHA512_SIZE], uint8_t tail[2 * SHA512_BLOCK_SIZE],
                         size_t used, const uint8_t* message, size_t size) {
    const size_t total = used + size;
    uint64_t hash[8];

    memcpy(hash, initial_hash, sizeof hash);
    while (used + size >= SHA512_BLOCK_SIZE) {
        const size_t piece = SHA512_BLOCK_SIZE - used;
        if (used != 0) {
            memcpy(tail + used, message, piece);
        }
        sha512_compress(hash, used != 0 ? tail : message);
        message += piece;
        size -= piece;
        used = 0;
    }
    memcpy(tail + used, message, size);
    const size_t end = pad(tail, total, SHA512_BLOCK_SIZE);
    for (size_t at = 0; at < end; at += SHA512_BLOCK_SIZE) {
        sha512_compress(hash, tail + at);
    }
    for (size_t i = 0; i < 8; i++) {
        store_big_endian(digest + 8 * i, (uint32_t)(hash[i] >> 32));
        store_big_endian(digest + 8 * i + 4, (uint32_t)hash[i]);
    }
    wipe(hash, sizeof hash);
    wipe(tail, end);
}

void sha512(uint8_t digest[SHA512_SIZE], const void* message, size_t size) {
    uint8_t tail[2 * SHA512_BLOCK_SIZE];
    sha512_after(digest, tail, 0, message, size);
}

void sha512_prefixed(uint8_t digest[SHA512_SIZE], uint8_t prefix, const void* message,
                     size_t size) {
    uint8_t tail[2 * SHA512_BLOCK_SIZE];
    tail[0] = prefix;
    sha512_after(digest, tail, 1, message, size);
}
