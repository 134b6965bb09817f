/* The bytes of a file, inflated if it is gzipped. zlib's gzread would take a damaged member for the end of the file. */
#pragma once

#include "runtime/scope.h"

typedef struct Input Input;

/* Takes over the descriptor. `name` is for messages. */
GrB_Info input_open(Scope *scope, int descriptor, const char *name, Input **input);
/* Gives fewer than `room` bytes only at the end. */
GrB_Info input_read(Input *input, char *bytes, size_t room, size_t *length);
/* How many of the stored bytes have been used. */
uint64_t input_position(const Input *input);
