/* What a scheme's firmware needs of a board. pqvp refuses one that has less, and names the
 * parameter.
 *
 * Each is a statement that makes no code, only a symbol in the image. */
#pragma once

/* Such as NEEDS_AT_LEAST(ntt.slots, 24), which also needs that block. */
#define NEEDS_AT_LEAST(parameter, value) __asm__(".set pqvp_needs." #parameter ", %0" ::"i"(value))

#define NEEDS_BLOCK(name) __asm__(".set pqvp_needs." #name ", 1")
