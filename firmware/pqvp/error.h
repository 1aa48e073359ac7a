#pragma once

typedef enum {
    PQVP_ERROR_INPUT = -1,     /* A key, a length or a state is not acceptable. */
    PQVP_ERROR_SIGNATURE = -2, /* The signature is not valid. */
    PQVP_ERROR_ENTROPY = -3,   /* The entropy source has failed, or a DRBG needs a new seed. */
    PQVP_ERROR_HARDWARE = -4,  /* An accelerator or a transfer was aborted or refused. */
    PQVP_ERROR_TIMEOUT = -5,   /* pqvp_port_wait() gave up. */
    PQVP_ERROR_BUSY = -6,      /* pqvp_port_lock() gave up. */
} pqvp_error;
