/* picolibc's standard streams, on the 16550 UART. */
#include <stdio.h>

#include "bsp/board.h"

#define UART ((volatile uint8_t*)BOARD_UART)

enum { UART_DATA = 0, UART_LINE_STATUS = 5 };
enum { LINE_HAS_DATA = 0x01, LINE_HAS_ROOM = 0x20 };

static void await_line(uint8_t state) {
    while ((UART[UART_LINE_STATUS] & state) == 0) {
    }
}

static int put(char letter, FILE* stream) {
    (void)stream;
    await_line(LINE_HAS_ROOM);
    UART[UART_DATA] = (uint8_t)letter;
    return (uint8_t)letter;
}

static int get(FILE* stream) {
    (void)stream;
    await_line(LINE_HAS_DATA);
    return UART[UART_DATA];
}

static FILE console = FDEV_SETUP_STREAM(put, get, NULL, _FDEV_SETUP_RW);

FILE* const stdin = &console;
FILE* const stdout = &console;
FILE* const stderr = &console;
