/* The library under the harness: its coins are the test generator's, and there is one task, so
 * the images also run on a core with no CSRs. */
#include "pqvp/port.h"

#include "crypto/common/randombytes.h"
#include "pqvp/random.h"

int pqvp_random(void* output, size_t size) {
    return randombytes(output, size);
}

bool pqvp_port_lock(void) {
    return true;
}

void pqvp_port_unlock(void) {}
