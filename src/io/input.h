/* The bytes of a file, inflated if it is gzipped. zlib's gzread would take a damaged member for the end of the file. */
#pragma once

#include "runtime/scope.h"

#include <clgraphblas_files.h>

typedef struct Input Input;

/* For a file, it fills in the size, and the name that messages use. */
GrB_Info input_open(Scope *scope, clgb_Input *from, Input **input);
/* Gives fewer than `room` bytes only at the end. */
GrB_Info input_read(Input *input, char *bytes, size_t room, size_t *length);
/* How many of the stored bytes have been used. */
uint64_t input_position(const Input *input);
