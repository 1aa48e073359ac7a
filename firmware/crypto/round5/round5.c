/* All products are taken modulo x^(n+1) - 1, and then reduced by Phi where the scheme says so. */
#include "crypto/common/constant_time.h"
#include "crypto/common/outcome.h"
#include "crypto/poly/poly.h"
#include "xe5.h"

enum {
    N = ROUND5_N,
    KAPPA = ROUND5_KAPPA,
    MU = ROUND5_MU,
    Q = 1 << ROUND5_Q_BITS,
    P = 1 << ROUND5_P_BITS,
    V_SHIFT = ROUND5_P_BITS - ROUND5_T_BITS,
    H1 = Q / P / 2,
    H3 = (1 << (V_SHIFT - 1)) + P / 4 - H1,
    RATE = KAPPA == 16 ? 168 : 136,
};

/* ct = U, v, g; sk = the secret's seed, y, pk. */
enum { CT_V = ROUND5_U_BYTES, CT_G = CT_V + ROUND5_V_BYTES, SK_Y = KAPPA, SK_PK = 2 * KAPPA };

/* The places of three polynomials. With a code, the codeword starts at the term in x. */
enum { SECRET = 0, FACTOR = POLY_DEGREE, RESULT = 2 * POLY_DEGREE };
enum { SAMPLE = RESULT + (ROUND5_CORRECTS ? 1 : 0) };

typedef struct {
    _Alignas(8) uint8_t l[KAPPA];
    uint8_t g[KAPPA];
    uint8_t rho[KAPPA];
} expansion;

/* SP 800-185's left_encode, and right_encode, of a size in bits below 2^16. */
static uint8_t* put_bits(uint8_t* next, size_t size, bool count_first) {
    const size_t bits = 8 * size;
    const uint8_t count = bits < 256 ? 1 : 2;
    if (count_first) {
        *next++ = count;
    }
    if (count == 2) {
        *next++ = (uint8_t)(bits >> 8);
    }
    *next++ = (uint8_t)bits;
    if (!count_first) {
        *next++ = count;
    }
    return next;
}

typedef enum { FIXED_LENGTH, XOF } hash_form;

/* TupleHash of a label, a seed of KAPPA bytes, and a last element. */
static void tuple_hash(hash_form form, void* output, size_t output_size, const char* label,
                       const uint8_t* seed, const uint8_t* last, size_t last_size) {
    static const _Alignas(8) uint8_t name_block[RATE] = {1,   RATE, 1,   72,  'T', 'u', 'p', 'l',
                                                         'e', 'H',  'a', 's', 'h', 1,   0};
    hash_begin(KAPPA == 16 ? KECCAK_MODE_CSHAKE128 : KECCAK_MODE_CSHAKE256, name_block, RATE);

    uint8_t framing[16];
    uint8_t* next = framing + 2;
    while (*label != '\0') {
        *next++ = (uint8_t)*label++;
    }
    put_bits(framing, (size_t)(next - framing - 2), true);
    hash_absorb(framing, (size_t)(put_bits(next, KAPPA, true) - framing));
    hash_absorb(seed, KAPPA);

    next = put_bits(framing, last_size, true);
    if (last_size == 1) {
        *next++ = *last;
    } else {
        hash_absorb(framing, (size_t)(next - framing));
        hash_absorb(last, last_size);
        next = framing;
    }
    next = put_bits(next, form == XOF ? 0 : output_size, false);
    hash_end(output, output_size, framing, (size_t)(next - framing));
}

static void sample_secret(const char* label, const uint8_t* seed) {
    _Alignas(8) uint16_t words[ROUND5_DRAWS];
    poly_fill(SECRET, POLY_DEGREE, 0);
    tuple_hash(XOF, words, sizeof words, label, seed, &(uint8_t){0}, 1);
    poly_scatter(SECRET, words, N, (polymul_sampler){Q, ROUND5_DRAWS, 65536 / N, ROUND5_WEIGHT});
    wipe(words, sizeof words);
}

/* RESULT = the first `count` coefficients of the secret times the polynomial in `bytes`. */
POLYMUL_INLINE void multiply_by_secret(const void* bytes, uint32_t width, uint32_t count) {
    poly_load(FACTOR, bytes, N, POLYMUL_BITS(width), POLYMUL_MAP(Q));
    poly_fill(FACTOR + N, 1, 0);
    poly_multiply(RESULT, (polymul_product){POLYMUL_RING_CYCLIC, POLY_DEGREE, 1, FACTOR, SECRET},
                  count, POLYMUL_MAP(Q));
}

/* A(sigma) times the secret, rounded from q to p. */
static void store_rounded_product(uint8_t* bytes, const uint8_t* sigma) {
    enum { RUNS = 8, RUN = (N + RUNS - 1) / RUNS };
    _Alignas(8) uint16_t a[RUNS][RUN];
    for (uint8_t i = 0; i < (uint8_t)RUNS; ++i) {
        tuple_hash(FIXED_LENGTH, a[i], sizeof a[i], "AGEN", sigma, &(uint8_t){i}, 1);
    }
    multiply_by_secret(a, 16, POLY_DEGREE);
    poly_reduce_by_phi(RESULT, POLY_DEGREE, Q);
    poly_store(bytes, RESULT, N,
               POLYMUL_BITS(ROUND5_P_BITS, .shift = ROUND5_Q_BITS - ROUND5_P_BITS),
               POLYMUL_MAP(Q, .offset = H1));
}

/* Leaves MU coefficients at SAMPLE. */
static void sample_product(const uint8_t* packed) {
    multiply_by_secret(packed, ROUND5_P_BITS, ROUND5_CORRECTS ? MU + 1 : POLY_DEGREE);
    if (!ROUND5_CORRECTS) {
        poly_spread(RESULT, RESULT + N, MU,
                    POLYMUL_MAP(P, .scale = -1, .add = true, .addend = RESULT));
    }
}

/* `message` has zeros in place of its parity bits. */
static void encapsulate(uint8_t* ct, expansion* keys, codeword* message, const uint8_t* pk) {
    tuple_hash(FIXED_LENGTH, keys, 3 * KAPPA, "GCCAKEM", (const uint8_t*)message->words, pk,
               CRYPTO_PUBLICKEYBYTES);
    sample_secret("RGEN", keys->rho);
    store_rounded_product(ct, pk);

    sample_product(pk + KAPPA);
    if (ROUND5_CORRECTS) {
        xe5_add_parities(message);
    }
    poly_load(SAMPLE, message->words, MU, POLYMUL_BITS(1),
              POLYMUL_MAP(P, .scale = P / 2, .add = true, .addend = SAMPLE));
    poly_store(ct + CT_V, SAMPLE, MU, POLYMUL_BITS(ROUND5_T_BITS, .shift = V_SHIFT),
               POLYMUL_MAP(P, .offset = H1));
    memcpy(ct + CT_G, keys->g, KAPPA);
    wipe(message, sizeof *message);
}

/* The last step of both sides. */
static int derive_secret(uint8_t* ss, expansion* keys, const uint8_t* ct) {
    tuple_hash(FIXED_LENGTH, ss, CRYPTO_BYTES, "HCCAKEM", keys->l, ct, CRYPTO_CIPHERTEXTBYTES);
    wipe(keys, sizeof *keys);
    return poly_finish();
}

int crypto_kem_keypair(uint8_t* pk, uint8_t* sk) {
    poly_draw(pk, KAPPA);
    poly_draw(sk, KAPPA);
    poly_draw(sk + SK_Y, KAPPA);
    sample_secret("SGEN", sk);
    store_rounded_product(pk + KAPPA, pk);
    memcpy(sk + SK_PK, pk, CRYPTO_PUBLICKEYBYTES);
    return KEYPAIR_OUTCOME(poly_finish(), pk, sk);
}

int crypto_kem_enc(uint8_t* ct, uint8_t* ss, const uint8_t* pk) {
    codeword message = {0};
    expansion keys;
    poly_draw((uint8_t*)message.words, KAPPA);
    encapsulate(ct, &keys, &message, pk);
    return ENCAPS_OUTCOME(derive_secret(ss, &keys, ct), ct, ss);
}

static void decrypt(codeword* message, const uint8_t* ct, const uint8_t* seed) {
    sample_secret("SGEN", seed);
    sample_product(ct);
    poly_load(FACTOR, ct + CT_V, MU, POLYMUL_BITS(ROUND5_T_BITS),
              POLYMUL_MAP(P, .scale = 1 << V_SHIFT, .offset = H3));
    poly_store(message->words, SAMPLE, MU, POLYMUL_BITS(1, .shift = ROUND5_P_BITS - 1),
               POLYMUL_MAP(P, .scale = -1, .add = true, .addend = FACTOR));
    if (ROUND5_CORRECTS) {
        xe5_correct(message);
        memset((uint8_t*)message->words + KAPPA, 0, sizeof *message - KAPPA);
    }
}

int crypto_kem_dec(uint8_t* ss, const uint8_t* ct, const uint8_t* sk) {
    codeword message = {0};
    expansion keys;
    _Alignas(8) uint8_t expected[CRYPTO_CIPHERTEXTBYTES];
    decrypt(&message, ct, sk);
    encapsulate(expected, &keys, &message, sk + SK_PK);
    ct_copy_if(ct_differ(ct, expected, sizeof expected), keys.l, sk + SK_Y, KAPPA);
    wipe(expected, sizeof expected);
    return DECAPS_OUTCOME(derive_secret(ss, &keys, ct), ss);
}
