/* Marks for the simulator. Each is a hint, `slti x0, rs1, code`, which any other CPU ignores. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MARK(code, value) __asm__ volatile("slti x0, %z1, %0" ::"i"(code), "rJ"(value) : "memory")

enum {
    MARK_PAUSE = 0x001,
    MARK_RESUME = 0x002,
    MARK_HOST_CALL = 0x010,
    MARK_ADDRESS = 0x020, /* The start of the bytes whose length the next mark gives. */
    MARK_SECRET = 0x021,
    MARK_DECLASSIFY = 0x022,
    MARK_DECLASSIFY_TIME = 0x023,
    MARK_ASSERT_PUBLIC = 0x024,
    MARK_REGION_BEGIN = 0x100,
    MARK_REGION_END = 0x200,
};

enum {
    REGION_KEYGEN,
    REGION_ENCAPS,
    REGION_DECAPS,
    REGION_SIGN,
    REGION_VERIFY,
    REGION_ENCRYPT,
    REGION_DECRYPT,
    REGION_SCALARMULT,
    REGION_LADDER,
};

/* Reports give the cycles between these two. Different regions may nest. */
#define REGION_BEGIN(region) MARK(MARK_REGION_BEGIN + (region), 0)
#define REGION_END(region) MARK(MARK_REGION_END + (region), 0)

/* No region counts the cycles between these two. */
#define REGION_PAUSE() MARK(MARK_PAUSE, 0)
#define REGION_RESUME() MARK(MARK_RESUME, 0)

/* From here on, `pqvp leak` follows these bytes. They must not be defined as const, or the compiler
 * may fold them into the code. */
static inline void mark_secret(const void* data, size_t size) {
    MARK(MARK_ADDRESS, data);
    MARK(MARK_SECRET, size);
}

/* These bytes may be known, although they come from secrets. Give the reason beside the call.
 * It acts on memory, so `data` must not point to a const variable, which may stay in a register. */
static inline void declassify(const void* data, size_t size) {
    MARK(MARK_ADDRESS, data);
    MARK(MARK_DECLASSIFY, size);
}

static inline uint32_t declassified(uint32_t value) {
    declassify(&value, sizeof value);
    return value;
}

/* `pqvp leak` reports it if one of these bytes depends on a secret. */
static inline void assert_public(const void* data, size_t size) {
    MARK(MARK_ADDRESS, data);
    MARK(MARK_ASSERT_PUBLIC, size);
}

/* The time and the error code of this accelerator's next command may be known, as when it samples
 * by rejection. Its output stays secret. Give the reason beside the call. */
static inline void declassify_time(const volatile void* block) {
    MARK(MARK_DECLASSIFY_TIME, block);
}
