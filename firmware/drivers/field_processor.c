#include "drivers/field_processor.h"

#include "crypto/common/constant_time.h"

enum { MAX_SCALAR_SIZE = 48 };

static accelerator_regs* prepare(field_session* session, field_processor_opcode opcode,
                                 uint32_t address, uint32_t length) {
    field_processor_regs* block = session->block;
    block->opcode = opcode;
    block->address = address;
    block->length = length;
    return &block->header;
}

static void send(field_session* session, field_processor_opcode opcode, uint32_t address,
                 uint32_t length, const void* data, size_t size) {
    if (session->status == ACCEL_OK) {
        session->status = accel_run(prepare(session, opcode, address, length), data, size, NULL, 0);
    }
}

static size_t element_size(const field_session* session) {
    return (session->image->prime_bits + 7) / 8;
}

field_session field_open(accelerator_regs* block, const field_image* image) {
    field_session session = {(field_processor_regs*)block, image, ACCEL_OK};
    const size_t padded_size = (image->prime_bits + 63) / 64 * 8;
    const uint8_t* prime = image->data + image->source_size;
    const uint8_t* constants = prime + padded_size;
    const uint8_t* program = constants + image->constants * padded_size;

    send(&session, FIELD_PROCESSOR_OPCODE_PRIME, 0, image->prime_bits, prime, padded_size);
    if (image->constants != 0) {
        send(&session, FIELD_PROCESSOR_OPCODE_WRITE, image->first_constant, image->constants,
             constants, image->constants * padded_size);
    }
    send(&session, FIELD_PROCESSOR_OPCODE_MICROCODE, 0, image->program_words, program,
         image->program_words * sizeof(uint64_t));
    return session;
}

accel_status field_close(field_session* session) {
    accel_zeroize(&session->block->header);
    return session->status;
}

void field_set_scalar(field_session* session, const void* scalar, size_t size) {
    const size_t register_size = session->image->scalar_size;
    if (size > register_size || register_size > MAX_SCALAR_SIZE) {
        session->status = ACCELERATOR_ERROR_BAD_ARGUMENT;
        return;
    }
    _Alignas(8) uint8_t padded[MAX_SCALAR_SIZE] = {0};
    memcpy(padded, scalar, size);
    send(session, FIELD_PROCESSOR_OPCODE_SCALAR, 0, 0, padded, register_size);
    wipe(padded, sizeof padded);
}

bool field_write(field_session* session, unsigned first, const void* elements, unsigned count) {
    const size_t size = element_size(session);
    bool in_range = true;
    for (unsigned i = 0; i < count; ++i) {
        send(session, FIELD_PROCESSOR_OPCODE_WRITE, first + i, 1,
             (const uint8_t*)elements + i * size, size);
        if (session->status == FIELD_PROCESSOR_ERROR_BAD_ELEMENT) {
            session->status = ACCEL_OK;
            in_range = false;
        }
    }
    return in_range;
}

void field_read(field_session* session, unsigned first, void* elements, unsigned count) {
    const size_t size = element_size(session);
    for (unsigned i = 0; i < count && session->status == ACCEL_OK; ++i) {
        session->status = accel_run(prepare(session, FIELD_PROCESSOR_OPCODE_READ, first + i, 1),
                                    NULL, 0, (uint8_t*)elements + i * size, size);
    }
}

void field_run(field_session* session, unsigned routine) {
    if (session->status == ACCEL_OK) {
        accelerator_regs* block =
            prepare(session, FIELD_PROCESSOR_OPCODE_RUN, session->image->routines[routine], 0);
        accel_start(block);
        session->status = accel_sleep(block);
    }
}
