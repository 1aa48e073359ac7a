/* What the harness and the host say to each other. Both sides include this file. */
#pragma once

#include <stdint.h>

enum { HARNESS_MAX_FIELDS = 12, HARNESS_NAME_SIZE = 32 };

enum {
    HARNESS_NEXT_JOB = 1, /* The buffer holds the job just done, if any, and gets the next. */
    HARNESS_RANDOM = 2,   /* The buffer gets one draw of the test generator. */
};

/* The argument of a host call. */
struct harness_request {
    uint32_t service; /* The host answers with 0. With no host, it stays as it is. */
    uint32_t buffer;
    uint32_t size;
};

struct harness_span {
    uint32_t address;
    uint32_t size;
};

/* The fields follow it in the buffer. */
struct harness_job {
    char operation[HARNESS_NAME_SIZE]; /* Empty when there is no more to do. */
    uint32_t size;                     /* With the fields. */
    uint32_t secret_inputs;            /* One bit for each. */
    int32_t status;
    struct harness_span inputs[HARNESS_MAX_FIELDS];
    struct harness_span outputs[HARNESS_MAX_FIELDS];
};
