/* Comparing, selecting and wiping. */
#include "library/internal.h"

/* Under the names above. */
#include "crypto/common/constant_time.c"

__attribute__((noinline)) void pqvp_wipe_stack(size_t size) {
    wipe(__builtin_alloca(size), size);
}
