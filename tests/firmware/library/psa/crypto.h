/* As much of the Crypto API as a driver needs from the core. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef int32_t psa_status_t;
typedef uint16_t psa_key_type_t;
typedef uint32_t psa_algorithm_t;

enum {
    PSA_SUCCESS = 0,
    PSA_ERROR_NOT_SUPPORTED = -134,
    PSA_ERROR_INVALID_ARGUMENT = -135,
    PSA_ERROR_BUFFER_TOO_SMALL = -138,
    PSA_ERROR_HARDWARE_FAILURE = -147,
    PSA_ERROR_INSUFFICIENT_ENTROPY = -148,
    PSA_ERROR_INVALID_SIGNATURE = -149,
};

typedef struct {
    psa_key_type_t type;
    size_t bits;
} psa_key_attributes_t;

static inline psa_key_type_t psa_get_key_type(const psa_key_attributes_t* attributes) {
    return attributes->type;
}

static inline size_t psa_get_key_bits(const psa_key_attributes_t* attributes) {
    return attributes->bits;
}

static inline void psa_set_key_type(psa_key_attributes_t* attributes, psa_key_type_t type) {
    attributes->type = type;
}

static inline void psa_set_key_bits(psa_key_attributes_t* attributes, size_t bits) {
    attributes->bits = bits;
}
