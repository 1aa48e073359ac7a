/* AES-256 in counter mode, in software. It is bit-sliced, so no address depends on a secret. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* The key stream from `counter`, a 16-byte big-endian number. */
void aes256_ctr(void* output, size_t size, const uint8_t key[32], const uint8_t counter[16]);
