#include <stdio.h>

static char greeting[] = "the next stage";

__attribute__((noinline)) static void poke(volatile int* place) {
    *place = 1;
}

int main(void) {
    puts(greeting);
    if (getchar() == 'x') {
        poke((volatile int*)0x40000000);
    }
    return 0;
}
