/* Compares SHA-2 and AES in software with the drivers, whose blocks the scoreboard checks.
 * The exit status is the number of the first comparison that differs. */
#include <stdlib.h>
#include <string.h>

#include "crypto/common/aes256.h"
#include "crypto/common/sha2.h"
#include "drivers/aes.h"
#include "drivers/sha256.h"
#include "drivers/sha512.h"

enum { LONGEST = 270 };

static uint8_t message[LONGEST + 1];
static uint8_t expected[LONGEST];
static uint8_t output[LONGEST];

static void compare(int number, accel_status status, size_t size) {
    if (status != ACCEL_OK || memcmp(output, expected, size) != 0) {
        exit(number);
    }
    memset(output, 0, size);
}

static void compare_hashes(size_t size) {
    sha256(expected, message, size);
    compare(1, sha256_hash(output, SHA256_SIZE, message, size), SHA256_SIZE);
    const size_t head = size - size % SHA256_BLOCK_SIZE;
    const accel_status first = sha256_part(SHA256_OPCODE_FIRST, NULL, 0, message, head);
    compare(2, first | sha256_part(SHA256_OPCODE_LAST, output, 20, message + head, size - head),
            20);

    sha512(expected, message, size);
    compare(3, sha512_hash(output, SHA512_SIZE, message, size), SHA512_SIZE);
    sha512_prefixed(expected, message[0], message + 1, size);
    compare(4, sha512_hash(output, SHA512_SIZE, message, size + 1), SHA512_SIZE);
}

static void compare_ciphers(size_t size) {
    const uint8_t* key = message + size;
    uint8_t counter[AES_COUNTER_SIZE];
    memset(counter, 0xff, sizeof counter);
    counter[size % sizeof counter] = 0xfe;

    aes256_ctr(expected, size, key, counter);
    const accel_status loaded = aes_load_key(key, 32);
    compare(5, loaded | aes_keystream(output, size, counter), size);
    for (size_t i = 0; i < size; i++) {
        output[i] = message[i];
        expected[i] ^= message[i];
    }
    compare(6, aes_crypt(output, output, size, counter), size);
}

int main(void) {
    for (size_t i = 0; i < sizeof message; i++) {
        message[i] = (uint8_t)(i * i + 7 * i + 1);
    }
    for (size_t size = 0; size <= LONGEST; size++) {
        compare_hashes(size);
    }
    for (size_t size = 1; size <= 100; size++) {
        compare_ciphers(size);
    }
    return 0;
}
