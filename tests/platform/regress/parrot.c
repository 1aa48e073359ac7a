/* Repeats a line of input. Its first letter can make it spin, trap, fail or print rubbish. */
#include <stdio.h>

int main(void) {
#ifdef GROWN
    char line[4000] = "";
#else
    char line[100] = "";
#endif
    fgets(line, sizeof line, stdin);
    fputs(line, stdout);
    switch (line[0]) {
        case 's':
            for (;;) {
            }
        case 't': __builtin_trap();
        case 'r':
            fputs("</pre>]]>&amp;\n```\n# x\x01\x1b[31m\xff\xc0\xef\xbf\xbf end\n", stdout);
            return 3;
        default: return 0;
    }
}
