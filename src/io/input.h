/* The bytes of a file, inflated if it is gzipped. zlib's gzread would take a damaged member for the end of the file. */
#pragma once

#include "runtime/scope.h"

#include <clgraphblas_files.h>

typedef struct Input Input;

/* For a file, it fills in the size, and the name that messages use. */
GrB_Info input_open(Scope *scope, clgb_Input *from, Input **input);
/* Gives fewer than `room` bytes only at the end. */
GrB_Info input_read(Input *input, char *bytes, size_t room, size_t *length);
/* Leaves only the lines that begin in one of so many equal parts of the bytes from `start` on, if the input is a plain
 * file. Otherwise it does nothing. */
GrB_Info input_keep_share(Input *input, uint64_t start, uint32_t share, uint32_t shares, bool *is_kept);
/* The lines that it passed over. It reads them, so it is for messages. */
uint64_t input_lines_skipped(const Input *input);
/* How many of the stored bytes have been used. */
uint64_t input_position(const Input *input);
