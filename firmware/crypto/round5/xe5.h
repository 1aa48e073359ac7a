/* XE5, the code that corrects five errors, in constant time. */
#pragma once

#include "api.h"

/* The message, ten registers of parity bits, and a spare word for reading ahead. */
typedef struct {
    uint32_t words[(ROUND5_MU + 31) / 32 + 1];
} codeword;

/* XORs the message's parities into the registers. */
void xe5_add_parities(codeword* word);

/* Corrects the message. The registers are left with the syndrome. */
void xe5_correct(codeword* word);
