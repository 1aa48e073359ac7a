/* A plain picolibc program, for semihosting. Its first argument says what it does. */
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int copy(const char* from, const char* to) {
    FILE* input = fopen(from, "r");
    FILE* output = input != NULL ? fopen(to, "w") : NULL;
    if (output == NULL) {
        return 2;
    }
    fseek(input, 2, SEEK_SET);
    for (int letter = fgetc(input); letter != EOF; letter = fgetc(input)) {
        fputc(letter, output);
    }
    return fclose(input) | fclose(output);
}

int main(int argc, char** argv) {
    if (argc == 4 && strcmp(argv[1], "copy") == 0) {
        return copy(argv[2], argv[3]);
    }
    if (argc == 3 && strcmp(argv[1], "remove") == 0) {
        return unlink(argv[2]) == 0 ? 0 : 2;
    }
    if (argc == 2 && strcmp(argv[1], "clock") == 0) {
        while (clock() < CLOCKS_PER_SEC / 100) {
        }
        return 0;
    }
    if (argc == 2 && strcmp(argv[1], "greet") == 0) {
        char name[20];
        return printf("hello, %s", fgets(name, sizeof name, stdin)) < 0;
    }
    for (int i = 1; i < argc; i++) {
        printf("%d: %s\n", i, argv[i]);
    }
    return 10 + argc;
}
