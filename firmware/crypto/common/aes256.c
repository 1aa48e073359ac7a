#include "crypto/common/aes256.h"

#include <string.h>

#include "crypto/common/constant_time.h"

enum { ROUNDS = 14, BLOCK_SIZE = 16 };

/* Two blocks. As columns, word 2 c + b is column c of block b, with row 0 lowest. As slices, word i
 * has bit i of every byte, at position 8 row + 2 c + b. */
typedef uint32_t block_pair[8];

static inline uint32_t rotate(uint32_t word, unsigned bits) {
    return word >> bits | word << (32 - bits);
}

/* From columns to slices, and back. */
static void transpose(block_pair q) {
    static const uint32_t masks[] = {0x55555555, 0x33333333, 0x0f0f0f0f};
#pragma GCC unroll 3
    for (unsigned level = 0; level < 3; level++) {
        const unsigned distance = 1U << level;
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            if (!(i & distance)) {
                const uint32_t swapped = (q[i] >> distance ^ q[i + distance]) & masks[level];
                q[i] ^= swapped << distance;
                q[i + distance] ^= swapped;
            }
        }
    }
}

/* The circuit of Boyar and Peralta, in their names: a linear layer (y), the inversion in GF(2^8)
 * (t, z), and another linear layer. Their bit 0 is the top one. */
static void sub_bytes(block_pair q) {
    const uint32_t x0 = q[7], x1 = q[6], x2 = q[5], x3 = q[4], x4 = q[3], x5 = q[2], x6 = q[1],
                   x7 = q[0];

    const uint32_t y14 = x3 ^ x5, y13 = x0 ^ x6, y9 = x0 ^ x3, y8 = x0 ^ x5, t0 = x1 ^ x2;
    const uint32_t y1 = t0 ^ x7, y4 = y1 ^ x3, y12 = y13 ^ y14, y2 = y1 ^ x0, y5 = y1 ^ x6;
    const uint32_t y3 = y5 ^ y8, t1 = x4 ^ y12, y15 = t1 ^ x5, y20 = t1 ^ x1, y6 = y15 ^ x7;
    const uint32_t y10 = y15 ^ t0, y11 = y20 ^ y9, y7 = x7 ^ y11, y17 = y10 ^ y11, y19 = y10 ^ y8;
    const uint32_t y16 = t0 ^ y11, y21 = y13 ^ y16, y18 = x0 ^ y16;

    const uint32_t t2 = y12 & y15, t7 = y13 & y16, t12 = y9 & y11;
    const uint32_t t14 = (y14 & y17) ^ t12, t16 = (y8 & y10) ^ t12;
    const uint32_t t21 = (y3 & y6) ^ t2 ^ t14 ^ y20, t22 = (y4 & x7) ^ t2 ^ t16 ^ y19;
    const uint32_t t23 = (y5 & y1) ^ t7 ^ t14 ^ y21, t24 = (y2 & y7) ^ t7 ^ t16 ^ y18;
    const uint32_t t25 = t21 ^ t22, t26 = t21 & t23, t27 = t24 ^ t26, t29 = (t25 & t27) ^ t22;
    const uint32_t t33 = ((t22 ^ t26) & (t23 ^ t24)) ^ t24, t36 = t24 & (t27 ^ t33);
    const uint32_t t37 = t36 ^ t23 ^ t33, t40 = t25 ^ (t29 & (t27 ^ t36)), t41 = t40 ^ t37;
    const uint32_t t42 = t29 ^ t33, t43 = t29 ^ t40, t44 = t33 ^ t37, t45 = t42 ^ t41;
    const uint32_t z0 = t44 & y15, z1 = t37 & y6, z2 = t33 & x7, z3 = t43 & y16, z4 = t40 & y1;
    const uint32_t z5 = t29 & y7, z6 = t42 & y11, z7 = t45 & y17, z8 = t41 & y10, z9 = t44 & y12;
    const uint32_t z10 = t37 & y3, z11 = t33 & y4, z12 = t43 & y13, z13 = t40 & y5;
    const uint32_t z14 = t29 & y2, z15 = t42 & y9, z16 = t45 & y14, z17 = t41 & y8;

    const uint32_t t46 = z15 ^ z16, t48 = z5 ^ z13, t50 = z2 ^ z12, t52 = z7 ^ z8, t53 = z0 ^ z3;
    const uint32_t t57 = t50 ^ t53, t58 = z4 ^ t46, t59 = z3 ^ z6 ^ z7, t61 = z14 ^ t57;
    const uint32_t t62 = t52 ^ t58, t63 = z9 ^ z10 ^ t58, t64 = z4 ^ t59, t65 = t61 ^ t62;
    const uint32_t t66 = z1 ^ t63, s3 = t53 ^ t66;
    q[7] = t59 ^ t63;
    q[6] = ~(t64 ^ s3);
    q[5] = ~(z16 ^ z17 ^ t64 ^ t65);
    q[4] = s3;
    q[3] = z2 ^ z5 ^ t66;
    q[2] = z10 ^ z11 ^ t65;
    q[1] = ~(z12 ^ t48 ^ t62);
    q[0] = ~(t48 ^ t46 ^ t57);
}

/* Rows 2 and 3 turn by two columns, and then rows 1 and 3 by one. */
static inline uint32_t shift_rows(uint32_t slice) {
    const uint32_t swapped = (slice >> 4 ^ slice) & 0x0f0f0000;
    slice ^= swapped | swapped << 4;
    return (slice & 0x00ff00ff) | (slice >> 2 & 0x3f003f00) | (slice << 6 & 0xc000c000);
}

/* ShiftRows, MixColumns and AddRoundKey. A byte becomes x (own + next) + next + the other two. */
static void diffuse(block_pair q, const block_pair key) {
    const uint32_t top = shift_rows(q[7]);
    const uint32_t overflow = top ^ rotate(top, 8);
    uint32_t pair_below = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < 8; i++) {
        const uint32_t own = shift_rows(q[i]);
        const uint32_t pair = own ^ rotate(own, 8);
        const uint32_t doubled = pair_below ^ (0x1b >> i & 1 ? overflow : 0);
        q[i] = doubled ^ rotate(own, 8) ^ rotate(pair, 16) ^ key[i];
        pair_below = pair;
    }
}

static uint32_t sub_word(uint32_t word) {
    block_pair q = {word};
    transpose(q);
    sub_bytes(q);
    transpose(q);
    return q[0];
}

static void expand_key(block_pair keys[ROUNDS + 1], const uint8_t key[32]) {
    uint32_t w[4 * (ROUNDS + 1)];
    memcpy(w, key, 32);
    for (unsigned i = 8; i < 4 * (ROUNDS + 1); i++) {
        const uint32_t word = i % 4 == 0 ? sub_word(w[i - 1]) : w[i - 1];
        w[i] = w[i - 8] ^ (i % 8 == 0 ? rotate(word, 8) ^ 1U << (i / 8 - 1) : word);
    }
    for (unsigned round = 0; round <= ROUNDS; round++) {
        for (unsigned i = 0; i < 8; i++) {
            keys[round][i] = w[4 * round + i / 2];
        }
        transpose(keys[round]);
    }
    wipe(w, sizeof w);
}

static void encrypt(block_pair q, block_pair keys[ROUNDS + 1]) {
    transpose(q);
    for (unsigned i = 0; i < 8; i++) {
        q[i] ^= keys[0][i];
    }
    for (unsigned round = 1; round < ROUNDS; round++) {
        sub_bytes(q);
        diffuse(q, keys[round]);
    }
    sub_bytes(q);
    for (unsigned i = 0; i < 8; i++) {
        q[i] = shift_rows(q[i]) ^ keys[ROUNDS][i];
    }
    transpose(q);
}

/* A counter that may be secret. Within one call, its last word overflows once at most. */
typedef struct {
    uint32_t last;
    uint32_t upper[3]; /* As columns. */
    uint32_t upper_plus_one[3];
} counter_block;

static void start_counting(counter_block* next, const uint8_t counter[BLOCK_SIZE]) {
    memcpy(next->upper, counter, sizeof next->upper);
    memcpy(&next->last, counter + sizeof next->upper, sizeof next->last);
    next->last = __builtin_bswap32(next->last);
    uint32_t carry = 1;
    for (int i = sizeof next->upper - 1; i >= 0; --i, carry >>= 8) {
        carry += counter[i];
        ((uint8_t*)next->upper_plus_one)[i] = (uint8_t)carry;
    }
}

/* Into every second word. */
static inline void take_count(uint32_t* columns, counter_block* next) {
    columns[6] = __builtin_bswap32(next->last);
    const uint32_t stays = ct_mask_nonzero(++next->last);
#pragma GCC unroll 3
    for (unsigned c = 0; c < 3; c++) {
        columns[2 * c] = next->upper[c];
        next->upper[c] = ct_select(stays, next->upper[c], next->upper_plus_one[c]);
    }
}

void aes256_ctr(void* output, size_t size, const uint8_t key[32], const uint8_t counter[16]) {
    block_pair keys[ROUNDS + 1];
    block_pair q;
    uint32_t stream[2][4];
    counter_block next;

    expand_key(keys, key);
    start_counting(&next, counter);
    for (size_t done = 0; done < size; done += sizeof stream) {
        take_count(q, &next);
        take_count(q + 1, &next);
        encrypt(q, keys);
        for (unsigned i = 0; i < 8; i++) {
            stream[i % 2][i / 2] = q[i];
        }
        memcpy((uint8_t*)output + done, stream,
               size - done < sizeof stream ? size - done : sizeof stream);
    }
    wipe(keys, sizeof keys);
    wipe(q, sizeof q);
    wipe(stream, sizeof stream);
    wipe(&next, sizeof next);
}
