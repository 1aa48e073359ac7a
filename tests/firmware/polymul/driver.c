/* The drivers of polymul and sort after a mistake. Exits with the number of a check that fails. */
#include <string.h>

#include "drivers/keccak.h"
#include "drivers/polymul.h"
#include "drivers/sort.h"

enum { BEYOND_THE_MEMORY = 1 << 20 };

static bool first_error_is_kept_and_later_commands_run(void) {
    uint8_t bytes[4] = {0};
    polymul_fill(BEYOND_THE_MEMORY, 1, 0);
    polymul_combine(1, 0, 4, POLYMUL_MAP(7));
    polymul_fill(0, 4, 9);
    polymul_store(bytes, 0, 4, POLYMUL_BITS(8), POLYMUL_MAP(7));
    const accel_status first = polymul_status();
    return first == POLYMUL_ERROR_OUT_OF_RANGE && polymul_status() == ACCEL_OK &&
           memcmp(bytes, "\2\2\2\2", 4) == 0;
}

static bool refused_load_frees_its_producer(void) {
    uint8_t digest[32];
    keccak_start(KECCAK_MODE_SHAKE128, 0, 1000);
    polymul_load_from(BEYOND_THE_MEMORY, &KECCAK->header, 1000, POLYMUL_BITS(8), POLYMUL_MAP(7));
    return polymul_status() == POLYMUL_ERROR_OUT_OF_RANGE &&
           keccak_hash(KECCAK_MODE_SHA3_256, digest, sizeof digest, NULL, 0) == ACCEL_OK &&
           digest[0] == 0xa7;
}

static bool sorts_in_place_after_a_refusal(void) {
    int32_t words[] = {3, -1, 2};
    return sort_run(SORT_OPCODE_SORT_SIGNED, words, words, 0, 0) ==
               ACCELERATOR_ERROR_BAD_ARGUMENT &&
           sort_run(SORT_OPCODE_SORT_SIGNED, words, words, 3, 0) == ACCEL_OK && words[0] == -1 &&
           words[1] == 2 && words[2] == 3;
}

int main(void) {
    if (!first_error_is_kept_and_later_commands_run()) {
        return 1;
    }
    if (!refused_load_frees_its_producer()) {
        return 2;
    }
    return sorts_in_place_after_a_refusal() ? 0 : 3;
}
