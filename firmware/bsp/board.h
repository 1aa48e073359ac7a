/* The devices that pqvp's boards share with QEMU's virt board. */
#pragma once

#include <stdint.h>

#define BOARD_REGISTER(address) (*(volatile uint32_t*)(address))

#define BOARD_FINISHER 0x00100000u
#define BOARD_CLINT 0x02000000u
#define BOARD_PLIC 0x0c000000u
#define BOARD_UART 0x10000000u

#define BOARD_UART_SOURCE 10u
#define BOARD_PLIC_SOURCES 96u
#define BOARD_PLIC_TOP_PRIORITY 7u
#define BOARD_TIMER_HZ 10000000u
