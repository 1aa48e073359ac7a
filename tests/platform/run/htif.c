/* Uses HTIF in the way that its argument names. */
#include <stdint.h>
#include <string.h>

volatile uint32_t tohost[2] __attribute__((aligned(8)));
volatile uint32_t fromhost[2] __attribute__((aligned(8)));

enum { GET = 0x01000000, PUT = 0x01010000 };

static void request(uint32_t high, uint32_t low) {
    while ((tohost[0] | tohost[1]) != 0) {
    }
    tohost[0] = low;
    tohost[1] = high;
}

static uint32_t response(void) {
    while (fromhost[0] == 0) {
    }
    const uint32_t low = fromhost[0];
    fromhost[0] = fromhost[1] = 0;
    return low;
}

int main(int argc, char** argv) {
    const char* way = argv[argc - 1];
    if (strcmp(way, "print") == 0) {
        request(PUT, 'o');
        request(PUT, 'k');
        tohost[1] = PUT;
        tohost[0] = '!';
    } else if (strcmp(way, "echo") == 0) {
        for (int i = 0; i < 2; ++i) {
            request(GET, 0);
            request(PUT, response() & 0xff);
            response();
        }
    } else if (strcmp(way, "write") == 0) {
        static volatile uint64_t call[8] = {64, 1, 0, 5};
        call[2] = (uintptr_t) "hello";
        tohost[0] = (uintptr_t)call;
        response();
        request(0, (uint32_t)call[0] << 1 | 1);
    } else if (strcmp(way, "unknown") == 0) {
        request(0x02000000, 1);
    } else {
        tohost[0] = 7 << 1 | 1;
        while (strcmp(way, "half_and_spin") == 0) {
        }
    }
    return 0;
}
