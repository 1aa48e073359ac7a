#include "apps/harness/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "apps/harness/protocol.h"
#include "bsp/interrupts.h"
#include "crypto/common/randombytes.h"
#include "crypto/common/sha3.h"
#include "drivers/trng.h"

/* The host puts each job into the heap, which no scheme uses. */
extern uint8_t __heap_start[];
extern uint8_t __heap_end[];

__attribute__((weak)) extern const harness_operation harness_extra_operations[];

/* Whether a host answered. */
static bool host_call(uint32_t service, void* buffer, size_t size) {
    volatile struct harness_request request = {service, (uintptr_t)buffer, size};
    MARK(MARK_HOST_CALL, &request);
    /* The host acts when the mark retires, and a pipeline would load the answer before that. */
    __asm__ volatile("nop; nop; nop; nop" ::: "memory");
    return request.service == 0;
}

/* The self-test must also run where there is no entropy source, and then its coins are fixed. */
static int draw_for_self_test(uint8_t* output, size_t size) {
    static sponge stream;
    if (stream.rate == 0) {
        uint32_t noise[32] = {0};
        if (BOARD_HAS(TRNG)) {
            if (!trng_read(noise, sizeof noise / sizeof *noise)) {
                memset(output, 0, size);
                return -1;
            }
            trng_stop();
        }
        sponge_init(&stream, SHAKE128_RATE, SHAKE_SUFFIX);
        sponge_absorb(&stream, noise, sizeof noise);
    }
    sponge_squeeze(&stream, output, size);
    return 0;
}

/* Not inlined, so that the registers that it saves do not count for a region. */
__attribute__((noinline)) static int draw(uint8_t* output, size_t size) {
    const int status =
        host_call(HARNESS_RANDOM, output, size) ? 0 : draw_for_self_test(output, size);
    mark_secret(output, size);
    return status;
}

int randombytes(uint8_t* output, size_t size) {
    REGION_PAUSE();
    const int status = draw(output, size);
    REGION_RESUME();
    return status;
}

void* harness_scratch(size_t size) {
    if (size > (size_t)(__heap_end - __heap_start)) {
        printf("%s: the heap is too small for the self-test\n", harness_scheme_name);
        exit(EXIT_FAILURE);
    }
    return __heap_start;
}

static harness_function* find_in(const harness_operation* table, const char* name) {
    for (; table != NULL && table->name != NULL; ++table) {
        if (strcmp(table->name, name) == 0) {
            return table->run;
        }
    }
    return NULL;
}

static harness_function* find_operation(const char* name) {
    harness_function* run = find_in(harness_operations, name);
    if (run == NULL) {
        run = find_in(harness_extra_operations, name);
    }
    if (run == NULL) {
        printf("%s has no operation %s\n", harness_scheme_name, name);
        exit(EXIT_FAILURE);
    }
    return run;
}

static void run_job(struct harness_job* job) {
    harness_field in[HARNESS_MAX_FIELDS];
    harness_field out[HARNESS_MAX_FIELDS];
    for (unsigned i = 0; i < HARNESS_MAX_FIELDS; ++i) {
        in[i] = (harness_field){(uint8_t*)job->inputs[i].address, job->inputs[i].size};
        out[i] = (harness_field){(uint8_t*)job->outputs[i].address, job->outputs[i].size};
        if (job->secret_inputs >> i & 1) {
            mark_secret(in[i].data, in[i].size);
        }
    }
    job->status = find_operation(job->operation)(in, out);
    for (unsigned i = 0; i < HARNESS_MAX_FIELDS; ++i) {
        job->outputs[i].size = out[i].size;
    }
}

int main(void) {
    struct harness_job* const job = (struct harness_job*)__heap_start;
    const size_t room = (size_t)(__heap_end - __heap_start);
    if (!host_call(HARNESS_NEXT_JOB, job, room)) {
        const bool passed = harness_self_test();
        printf("%s: self-test %s\n", harness_scheme_name, passed ? "passed" : "FAILED");
        return passed ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    while (job->operation[0] != '\0') {
        run_job(job);
        declassify(job, job->size); /* The job is over, and the next one takes its place. */
        host_call(HARNESS_NEXT_JOB, job, room);
    }
    return EXIT_SUCCESS;
}
