/* All products are taken modulo x^n - 1, and reduced by Phi only where the representative shows.
 * A ternary polynomial is held as digits modulo 3 until it is lifted to modulo q. */
#include "bsp/needs.h"
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/poly/bits.h"
#include "crypto/poly/poly.h"

enum {
    N = NTRU_N,
    PACKED = N - 1, /* The coefficients in a key or a ciphertext. */
    Q = 1 << NTRU_LOG_Q,
    WEIGHT = Q / 8 - 2,
    COIN_BYTES = PACKED + (PACKED * (NTRU_HPS ? 30 : 8) + 7) / 8,
    DIGIT_WORDS = (2 * PACKED + 31) / 32,
};

/* sk = f, 1/f mod 3, 1/h, and the key for rejection. */
enum { SK_FP = NTRU_TRIT_BYTES, SK_HQ = 2 * SK_FP, SK_PRF_KEY = SK_HQ + CRYPTO_PUBLICKEYBYTES };

/* The places of six polynomials. Helpers overwrite T and U. */
enum { A = 0, B = N, C = 2 * N, D = 3 * N, T = 4 * N, U = 5 * N };

#define PRODUCT(left, right) ((polymul_product){POLYMUL_RING_CYCLIC, N, 1, left, right})
#define LIFTED(...) POLYMUL_MAP(Q, .source_modulus = 3, __VA_ARGS__)

static void multiply_q(poly to, poly left, poly right) {
    poly_multiply(to, PRODUCT(left, right), N, POLYMUL_MAP(Q));
}

static void multiply_3(poly to, poly left, poly right) {
    poly_multiply(to, PRODUCT(left, right), N, POLYMUL_MAP(3));
}

/* For the CPU's few passes over coefficients. */
static void fetch(uint16_t values[N], poly a) {
    poly_store(values, a, N, POLYMUL_BITS(16), POLYMUL_MAP(65536));
}

static void store_trits(uint8_t* bytes, poly a) {
    poly_store(bytes, a, PACKED, POLYMUL_TRITS, POLYMUL_MAP(3));
}

static void store_q(uint8_t* bytes, poly a) {
    poly_store(bytes, a, PACKED, POLYMUL_BITS(NTRU_LOG_Q), POLYMUL_MAP(Q));
}

/* Of a polynomial whose last coefficient is 0. */
POLYMUL_INLINE void load(poly to, const void* bytes, polymul_coding coding, polymul_map map) {
    poly_load(to, bytes, PACKED, coding, map);
    poly_fill(to + PACKED, 1, 0);
}

static void load_sum_zero(poly to, const uint8_t* bytes) {
    poly_load(to, bytes, PACKED, POLYMUL_BITS(NTRU_LOG_Q), POLYMUL_MAP(Q));
    poly_negated_sum(to + PACKED, to, PACKED, Q, T);
}

static void sample_pair(poly first, poly second) {
    _Alignas(8) uint8_t coins[COIN_BYTES];
    poly_draw(coins, sizeof coins);
    load(first, coins, POLYMUL_BITS(8), POLYMUL_MAP(3));
    if (NTRU_HPS) {
        if (POLY_HW) {
            NEEDS_AT_LEAST(sort.capacity, PACKED);
        }
        poly_sample_fixed(coins, coins + PACKED, PACKED, WEIGHT);
        load(second, coins, POLYMUL_BITS(2), POLYMUL_MAP(3));
    } else {
        load(second, coins + PACKED, POLYMUL_BITS(8), POLYMUL_MAP(3));
    }
    wipe(coins, sizeof coins);
}

static int32_t trit_value(uint32_t digit) {
    return (int32_t)(digit & 1) - (int32_t)(digit >> 1);
}

/* HRSS's Ternary_Plus. */
static void make_correlation_positive(poly a) {
    uint16_t digits[N];
    fetch(digits, a);
    int32_t correlation = 0;
    for (size_t i = 0; i < PACKED; ++i) {
        correlation += trit_value(digits[i]) * trit_value(digits[i + 1]);
    }
    const uint32_t negates = (uint32_t)correlation >> 31;
    for (size_t i = 0; i < N; i += 2) {
        digits[i] <<= negates; /* 2 = -1 */
    }
    load(a, digits, POLYMUL_BITS(16), POLYMUL_MAP(3));
    wipe(digits, sizeof digits);
}

/* to += scale * (x - 1) * a, for a ternary a. */
POLYMUL_INLINE void add_times_x_minus_1(poly to, poly a, int32_t scale) {
    poly_combine(to, a, PACKED, LIFTED(.scale = -scale, .add = true, .addend = to));
    poly_combine(to + 1, a, PACKED, LIFTED(.scale = scale, .add = true, .addend = to + 1));
}

/* m = m / (x - 1) in S3. Adding the multiple of Phi that makes m(1) zero leaves an exact division,
 * which is a running sum. As n = 2 mod 3, that multiple is m(1). */
static void divide_by_x_minus_1(poly m) {
    poly_negated_sum(U, m, N, 3, T);
    poly_spread(m, U, N, POLYMUL_MAP(3, .scale = -1, .add = true, .addend = m));
    uint16_t sums[N];
    fetch(sums, m);
    for (size_t i = 1; i < PACKED; ++i) {
        sums[i] += sums[i - 1];
    }
    load(m, sums, POLYMUL_BITS(16), POLYMUL_MAP(3, .scale = -1));
    wipe(sums, sizeof sums);
}

/* to += sign * Lift(m). It may overwrite m. */
POLYMUL_INLINE void add_lifted(poly to, poly m, int32_t sign) {
    if (NTRU_HPS) {
        poly_combine(to, m, PACKED, LIFTED(.scale = sign, .add = true, .addend = to));
    } else {
        divide_by_x_minus_1(m);
        add_times_x_minus_1(to, m, sign);
    }
}

/* to = a^(p^times) modulo p, which moves coefficient i to i p^times. */
static void frobenius(poly to, poly a, uint32_t p, uint32_t times) {
    uint32_t stride = 1;
    while (times-- > 0) {
        stride = stride * p % N;
    }
    uint16_t values[2][N];
    fetch(values[0], a);
    for (uint32_t i = 0, place = 0; i < N; ++i) {
        values[1][place] = values[0][i];
        place += place + stride < N ? stride : stride - N;
    }
    poly_load(to, values[1], N, POLYMUL_BITS(16), POLYMUL_MAP(65536));
    wipe(values, sizeof values);
}

/* to = a^(p + p^2 + ... + p^(n-2)), by Itoh and Tsujii's chain. Phi is irreducible modulo 2 and 3,
 * so that is the norm of a, over a. For p = 2, only the lowest bits of the result count. */
static void norm_cofactor(poly to, poly a, uint32_t p) {
    void (*const multiply)(poly, poly, poly) = p == 3 ? multiply_3 : multiply_q;
    frobenius(to, a, p, 1);
    uint32_t terms = 1;
    for (int bit = 30 - __builtin_clz(N - 2); bit >= 0; --bit) {
        frobenius(T, to, p, terms);
        multiply(U, T, to);
        terms *= 2;
        if ((N - 2) >> bit & 1) {
            multiply(T, U, a);
            frobenius(to, T, p, 1);
            ++terms;
        } else {
            poly_combine(to, U, N, POLYMUL_MAP(65536));
        }
    }
}

/* In Sq. Each of Newton's steps doubles the bits that are right. */
static void invert_q(poly to, poly a) {
    norm_cofactor(to, a, 2);
    for (uint32_t bits = 1; bits < NTRU_LOG_Q; bits *= 2) {
        multiply_q(T, a, to);
        multiply_q(U, T, to);
        poly_combine(U, U, N, POLYMUL_MAP(Q, .scale = -1));
        poly_combine(to, to, N, POLYMUL_MAP(Q, .scale = 2, .add = true, .addend = U));
    }
}

/* In S3, where the norm is 1 or -1 and so its own inverse. */
static void invert_3(poly to, poly a) {
    norm_cofactor(to, a, 3);
    multiply_3(T, a, to);
    multiply_3(U, T, to);
    poly_combine(to, U, N, POLYMUL_MAP(65536));
    poly_reduce_by_phi(to, N, 3);
}

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    const poly f = A;
    const poly g = B;
    sample_pair(f, C);
    if (NTRU_HPS) {
        poly_combine(g, C, N, LIFTED(.scale = 3));
    } else {
        make_correlation_positive(f);
        make_correlation_positive(C);
        poly_fill(g, N, 0);
        add_times_x_minus_1(g, C, 3);
    }
    store_trits(sk, f);
    invert_3(C, f);
    store_trits(sk + SK_FP, C);

    /* With v = 1/(g f): h = v g^2, and 1/h = v f^2. */
    const poly v = D;
    poly_combine(f, f, N, LIFTED());
    multiply_q(C, g, f);
    invert_q(v, C);
    multiply_q(T, v, g);
    multiply_q(U, T, g);
    store_q(pk, U);
    multiply_q(T, v, f);
    multiply_q(U, T, f);
    poly_reduce_by_phi(U, N, Q);
    store_q(sk + SK_HQ, U);

    poly_draw(sk + SK_PRF_KEY, NTRU_PRF_KEY_BYTES);
    return KEYPAIR_OUTCOME(poly_finish(), pk, sk);
}

/* Wipes the packed r and m. */
static void derive_secret(uint8_t* ss, uint8_t rm[2 * NTRU_TRIT_BYTES]) {
    hash_begin(KECCAK_MODE_SHA3_256, rm, 2 * NTRU_TRIT_BYTES);
    hash_end(ss, CRYPTO_BYTES, NULL, 0);
    wipe(rm, 2 * NTRU_TRIT_BYTES);
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    const poly r = A;
    const poly m = B;
    const poly h = C;
    const poly c = D;
    _Alignas(8) uint8_t rm[2 * NTRU_TRIT_BYTES];
    sample_pair(r, m);
    store_trits(rm, r);
    store_trits(rm + NTRU_TRIT_BYTES, m);

    load_sum_zero(h, pk);
    poly_combine(r, r, PACKED, LIFTED());
    multiply_q(c, r, h);
    derive_secret(ss, rm);
    add_lifted(c, m, 1);
    store_q(ct, c);
    return ENCAPS_OUTCOME(poly_finish(), ct, ss);
}

/* Not 0 unless half of WEIGHT coefficients are 1, and as many -1. */
static uint32_t wrong_weight(poly m) {
    uint32_t digits[DIGIT_WORDS] = {0};
    poly_store(digits, m, PACKED, POLYMUL_BITS(2), POLYMUL_MAP(65536));
    const uint32_t wrong = (count_digit_bits(digits, DIGIT_WORDS, 0) ^ WEIGHT / 2) |
                           (count_digit_bits(digits, DIGIT_WORDS, 1) ^ WEIGHT / 2);
    wipe(digits, sizeof digits);
    return wrong;
}

/* Not 0 unless each coefficient is -1, 0 or 1: one more is then below 3. */
static uint32_t not_ternary(poly r) {
    enum { WORDS = (PACKED + 31) / 32 };
    uint32_t flags[WORDS] = {0};
    poly_store(flags, r, PACKED, POLYMUL_BITS(1, .bias = Q - 3, .shift = NTRU_LOG_Q),
               POLYMUL_MAP(Q, .offset = 1));
    uint32_t any = 0;
    for (size_t i = 0; i < WORDS; ++i) {
        any |= flags[i];
    }
    wipe(flags, sizeof flags);
    return any;
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    const poly c = A;
    const poly key = B;
    const poly m = C;
    const poly r = D;
    _Alignas(8) uint8_t rm[2 * NTRU_TRIT_BYTES];
    _Alignas(8) uint8_t rejection[CRYPTO_BYTES];
    uint32_t failed = ct[CRYPTO_CIPHERTEXTBYTES - 1] >> ((PACKED * NTRU_LOG_Q - 1) % 8 + 1);

    load_sum_zero(c, ct);
    load(key, sk, POLYMUL_TRITS, LIFTED());
    multiply_q(T, c, key);
    hash_begin(KECCAK_MODE_SHA3_256, sk + SK_PRF_KEY, NTRU_PRF_KEY_BYTES);
    hash_end(rejection, sizeof rejection, ct, CRYPTO_CIPHERTEXTBYTES);

    poly_combine(T, T, N, POLYMUL_MAP(3, .source_modulus = Q));
    load(key, sk + SK_FP, POLYMUL_TRITS, POLYMUL_MAP(3));
    multiply_3(m, T, key);
    poly_reduce_by_phi(m, N, 3);
    store_trits(rm + NTRU_TRIT_BYTES, m);
    failed |= NTRU_HPS ? wrong_weight(m) : 0;

    add_lifted(c, m, -1);
    load(key, sk + SK_HQ, POLYMUL_BITS(NTRU_LOG_Q), POLYMUL_MAP(Q));
    multiply_q(r, c, key);
    poly_reduce_by_phi(r, N, Q);
    failed |= not_ternary(r);
    poly_store(rm, r, PACKED, POLYMUL_TRITS, POLYMUL_MAP(3, .source_modulus = Q));

    derive_secret(ss, rm);
    ct_copy_if(ct_mask_nonzero(failed), ss, rejection, CRYPTO_BYTES);
    wipe(rejection, sizeof rejection);
    return DECAPS_OUTCOME(poly_finish(), ss);
}
