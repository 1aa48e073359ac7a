/* Memcheck's client requests, as constant-time tests use them: what is undefined is secret. */
#pragma once

#include "bsp/marks.h"
#include "valgrind/valgrind.h"

/* Each request is an expression. A failed check is in the report, and not in its value. */
static inline int pqvp_memcheck_request(void (*mark)(const void*, size_t),
                                        const volatile void* data, size_t size) {
    mark((const void*)data, size);
    return 0;
}

#define VALGRIND_MAKE_MEM_UNDEFINED(data, size) pqvp_memcheck_request(mark_secret, (data), (size))
#define VALGRIND_MAKE_MEM_DEFINED(data, size) pqvp_memcheck_request(declassify, (data), (size))
#define VALGRIND_MAKE_MEM_DEFINED_IF_ADDRESSABLE(data, size) VALGRIND_MAKE_MEM_DEFINED(data, size)
#define VALGRIND_CHECK_MEM_IS_DEFINED(data, size) \
    pqvp_memcheck_request(assert_public, (data), (size))
#define VALGRIND_CHECK_VALUE_IS_DEFINED(value) \
    VALGRIND_CHECK_MEM_IS_DEFINED(&(value), sizeof(value))
