/* Planted leaks, and sound code that looks like them. A letter on the console chooses one. */
#include <stdio.h>

#include "bsp/marks.h"
#include "crypto/common/constant_time.h"
#include "drivers/keccak.h"
#include "drivers/sha256.h"

static _Alignas(8) uint8_t key[32] = "a key that nobody may learn";
static const uint8_t constant_key[16] = "a fixed test key";
static _Alignas(8) uint8_t buffer[256];
static volatile uint8_t table[256];
static volatile uint32_t sink;
static uint32_t shared_word;

static void early_exit(void) {
    size_t same = 0;
    while (same < sizeof key && key[same] == buffer[same]) { /* early exit */
        ++same;
    }
    sink = same;
}

__attribute__((noipa)) static void look_up(uint8_t index) {
    sink = table[index]; /* table index */
}

static void copy(const uint8_t* source, uint32_t length) {
    dma_start(DMA_SPARE, source, buffer + 1, length); /* copy */
    dma_wait(DMA_ALL);
}

static void secret_descriptor(void) {
    static dma_descriptor descriptor = {key, buffer, 0, NULL};
    descriptor.length = key[0] % 16;
    dma_start_chain(DMA_SPARE, &descriptor);
    dma_wait(DMA_ALL);
}

static void hash(const uint8_t* message, size_t size) {
    keccak_hash(KECCAK_MODE_SHAKE128, buffer, 32, message, size);
}

static uint32_t swap(uint32_t* word, uint32_t value) {
    __asm__ volatile("amoswap.w %0, %0, %1" : "+r"(value), "+A"(*word));
    return value;
}

/* Only byte 1 of the rotated word is secret. */
static uint32_t rotated_and_encrypted(int uses_secret) {
    uint32_t word;
    __asm__("rori %0, %1, 24" : "=r"(word) : "r"((uint32_t)key[0]));
    if (uses_secret) {
        __asm__("aes32esi %0, zero, %0, 1" : "+r"(word));
    } else {
        __asm__("aes32esi %0, zero, %0, 0" : "+r"(word));
    }
    return word;
}

static uint32_t entropy(void) {
    uint32_t value;
    do {
        __asm__ volatile("csrrw %0, 0x15, zero" : "=r"(value));
    } while (value >> 30 != 2);
    return value;
}

static void store_conditionally(uint32_t* word, uint32_t value) {
    uint32_t failed;
    __asm__ volatile("lr.w %0, %1; sc.w %0, %2, %1" : "=&r"(failed), "+A"(*word) : "r"(value));
}

__attribute__((noipa)) static void divide(uint32_t dividend, uint32_t divisor) {
    sink = dividend / divisor; /* quotient */
}

__attribute__((noipa)) static void reduce(int32_t dividend, int32_t divisor) {
    sink = dividend % divisor; /* remainder */
}

static void resume_keccak_after_refusal(void) {
    keccak_hash(KECCAK_MODE_SHAKE128, NULL, 0, key, sizeof key);
    keccak_hash((keccak_mode)15, NULL, 0, NULL, 0);
    keccak_resume(buffer, 32, NULL, 0);
    look_up(buffer[0]);
}

static void resume_sha256_after_refusal(void) {
    memcpy(buffer + 64, key, sizeof key);
    sha256_part(SHA256_OPCODE_FIRST, NULL, 0, buffer + 64, 64);
    sha256_hash(NULL, 0, NULL, 0);
    sha256_part(SHA256_OPCODE_LAST, buffer, 32, NULL, 0);
    look_up(buffer[0]);
}

static void sound_code(void) {
    sink = ct_differ(key, buffer, sizeof key);
    look_up((ct_barrier(key[0] << 4 | 3) + 2) & 15); /* Only the public bits are left. */

    divide(1000, 7);

    copy(key, 3);
    look_up(buffer[0] + buffer[4]); /* The neighbours of a secret. */

    hash(key, sizeof key);
    hash(buffer + 64, 8); /* A new hash forgets the old one. */
    look_up(buffer[0]);

    swap(&shared_word, key[0]);
    swap(&shared_word, 0); /* A swap leaves nothing of what was there. */
    look_up(shared_word);

    look_up(declassified(key[0])); /* Declassifying is what this tests. */
}

int main(void) {
    const int choice = getchar();
    if (choice != '0') {
        mark_secret(key, sizeof key);
    }
    switch (choice) {
        case 'q': divide(key[0], 3329); break;
        case 'Q': divide(3329, key[0]); break;
        case 'r': reduce(key[0], 3329); break;
        case 'K': resume_keccak_after_refusal(); break;
        case 'S': resume_sha256_after_refusal(); break;
        case 'u': break;
        case 'f':
            sound_code();
            mark_secret(constant_key, sizeof constant_key);
            look_up(constant_key[3]);
            break;
        case 'F':
            mark_secret(constant_key, sizeof constant_key);
            look_up(constant_key[sink]); /* The compiler cannot fold this one. */
            break;
        case 'e': early_exit(); break;
        case 't': look_up(key[5]); break;
        case 'l': copy(key, key[0] % 16); break;
        case 'd': secret_descriptor(); break;
        case 'a': hash(buffer, 1 + key[0] % 2); break;
        case 'c':
            copy(key, 3);
            look_up(buffer[3]);
            break;
        case 'h':
            hash(key, sizeof key);
            keccak_resume(buffer + 64, 8, NULL, 0);
            look_up(buffer[71]);
            break;
        case 'w':
            swap(&shared_word, key[0]);
            look_up(swap(&shared_word, 0));
            break;
        case 'k':
            store_conditionally(&shared_word, key[0]);
            look_up(shared_word);
            break;
        case 'b': look_up(rotated_and_encrypted(1)); break;
        case 'B': look_up(rotated_and_encrypted(0)); break;
        case 'E': look_up(entropy()); break;
        case 'm': mark_secret(NULL, 4); break;
        default: sound_code();
    }
    return 0;
}
