/* Before each operation of a scheme is run for the host, it is tried with an entropy source that
 * fails, and with its blocks aborted or zeroized at random cycles. Each trial must give the right
 * outputs, or an error and zeros. */
#include <stdio.h>

#include "apps/harness/harness.h"
#include "apps/harness/protocol.h"
#include "bsp/interrupts.h"
#include "tamper.h"

enum { SLOTS = 16, FIRST_SLOT = 0x04000000, SLOT_SIZE = 0x10000, UNTOUCHED = 0xa5 };

/* For each block of an operation. */
enum { CYCLE_BUDGET = 300000, FEWEST_TRIALS = 4 };

extern const harness_operation __real_harness_operations[];
int __real_randombytes(uint8_t* output, size_t size);

static bool in_trial;
static uint32_t coins;
static uint32_t draws;
static uint32_t failing_draw;

static uint32_t next_random(uint32_t* state) {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    return *state ^= *state << 5;
}

int __wrap_randombytes(uint8_t* output, size_t size) {
    if (!in_trial) {
        return __real_randombytes(output, size);
    }
    const bool fails = ++draws == failing_draw;
    for (size_t i = 0; i < size; ++i) {
        output[i] = fails ? 0 : (uint8_t)(next_random(&coins) >> 8);
    }
    return fails ? -1 : 0;
}

typedef struct {
    const char* name;
    harness_function* run;
    const harness_field* in;
    const harness_field* room;
    harness_field written[HARNESS_MAX_FIELDS]; /* The part of `room` that a success fills. */
} call;

typedef struct {
    int status;
    uint32_t cycles;
    uint32_t digest;
    bool is_wiped;
} trial;

static bool is_filled_with(harness_field field, uint8_t value) {
    for (size_t i = 0; i < field.size; ++i) {
        if (field.data[i] != value) {
            return false;
        }
    }
    return true;
}

/* `plan` may be null. */
static trial try_once(call* job, const tampering* plan) {
    harness_field out[HARNESS_MAX_FIELDS];
    for (unsigned i = 0; i < HARNESS_MAX_FIELDS; ++i) {
        out[i] = job->room[i];
        memset(out[i].data, UNTOUCHED, out[i].size);
    }
    coins = 1;
    draws = 0;
    if (plan != NULL) {
        tamper_arm(plan);
    }
    const uint32_t start = CSR_READ(mcycle);
    trial result = {.status = job->run(job->in, out), .is_wiped = true};
    result.cycles = CSR_READ(mcycle) - start;
    if (plan != NULL) {
        tamper_disarm();
    }

    /* A message is written only once it is known to be valid. */
    const bool opens = strcmp(job->name, "verify") == 0 || strcmp(job->name, "decrypt") == 0;
    for (unsigned i = 0; i < HARNESS_MAX_FIELDS; ++i) {
        for (size_t at = 0; at < out[i].size; ++at) {
            result.digest = result.digest * 16777619 ^ out[i].data[at];
        }
        if (result.status == 0) {
            job->written[i] = out[i];
        }
        result.is_wiped &= is_filled_with(job->written[i], 0) ||
                           (opens && is_filled_with(job->room[i], UNTOUCHED));
    }
    return result;
}

/* Says whether the trial ended with an error. */
static bool check(call* job, const tampering* plan, uint32_t digest) {
    const trial result = try_once(job, plan);
    if (result.status == 0) {
        if (result.digest != digest || failing_draw != 0) {
            tamper_fail(job->name, "gives a wrong result and no error");
        }
        return false;
    }
    if (!result.is_wiped) {
        tamper_fail(job->name, "gives an error, but does not wipe its outputs");
    }
    failing_draw = 0;
    const trial next = try_once(job, NULL);
    if (next.status != 0 || next.digest != digest) {
        tamper_fail(job->name, "does not recover");
    }
    return true;
}

static void try_dead_entropy(call* job, uint32_t digest, uint32_t count) {
    for (uint32_t draw = 1; draw <= count; ++draw) {
        if (draw <= 3 || draw + 1 >= count) {
            failing_draw = draw;
            check(job, NULL, digest);
            printf("%s reports that draw %lu failed\n", job->name, (unsigned long)draw);
        }
    }
}

static void try_tampering(call* job, trial peace, accelerator_regs* block) {
    static uint32_t times = 0x2545f491;
    const uint32_t trials = FEWEST_TRIALS + CYCLE_BUDGET / peace.cycles;
    const uint32_t stride = peace.cycles / trials;
    unsigned errors = 0;
    for (uint32_t i = 0; i < trials; ++i) {
        const uint32_t choice = next_random(&times);
        const tampering plan = {
            .block = block,
            .control = choice % 4 == 0 ? ACCELERATOR_CONTROL_ABORT : ACCELERATOR_CONTROL_ZEROIZE,
            .delay = i * stride + next_random(&times) % stride,
            .waits_by_interrupt = choice & 4};
        errors += check(job, &plan, peace.digest);
    }
    accel_waits_by_interrupt = false;
    printf("%s reports %u of %lu strikes at %p\n", job->name, errors, (unsigned long)trials,
           (void*)block);
}

static accelerator_regs* block_in(unsigned slot) {
    accelerator_regs* block = (accelerator_regs*)(FIRST_SLOT + slot * SLOT_SIZE);
    return device_present(block) ? block : NULL;
}

static int run_after_trials(const char* name, const harness_field* in, harness_field* out) {
    const harness_operation* operation = __real_harness_operations;
    while (strcmp(operation->name, name) != 0) {
        ++operation;
    }
    call job = {.name = name, .run = operation->run, .in = in, .room = out};

    in_trial = true;
    for (unsigned slot = 0; slot < SLOTS; ++slot) {
        if (block_in(slot) != NULL) {
            block_in(slot)->control = ACCELERATOR_CONTROL_ACKNOWLEDGE;
        }
    }
    const trial peace = try_once(&job, NULL);
    try_dead_entropy(&job, peace.digest, draws);
    for (unsigned slot = 0; slot < SLOTS; ++slot) {
        accelerator_regs* block = block_in(slot);
        if (block != NULL && block->status != 0) {
            try_tampering(&job, peace, block);
        }
    }
    in_trial = false;
    return operation->run(in, out);
}

#define EACH_OPERATION(X) \
    X(keygen) X(encaps) X(decaps) X(sign) X(verify) X(encrypt) X(decrypt) X(scalarmult)

#define FUNCTION(name)                                                     \
    static int tried_##name(const harness_field* in, harness_field* out) { \
        return run_after_trials(#name, in, out);                           \
    }
#define ROW(name) {#name, tried_##name},

EACH_OPERATION(FUNCTION)

const harness_operation __wrap_harness_operations[] = {EACH_OPERATION(ROW){0}};
