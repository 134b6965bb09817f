#pragma once

#include "cli.h"

typedef struct {
    const char *name, *synopsis;
    int operands;
    const char *options; /* the letters of the options that it takes */
    void (*run)(const Arguments *arguments);
    const char *summary, *details, *example;
} Command;

/* It ends in one with no name. */
extern const Command commands[];

void print_help(const Command *command);
