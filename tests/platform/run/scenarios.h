#pragma once

typedef struct {
    const char* name;
    void (*run)(void);
} scenario;

#define SCENARIO(function) \
    { #function, function }

/* Ends with an empty entry. */
extern const scenario mistakes[];

void two_tasks(void);
