#pragma once

#include "runtime/error.h"

typedef struct {
    bool replace, structural, complement, transpose_first, transpose_second;
} Options;

/* NULL gives the defaults. */
Options options_of(GrB_Descriptor desc);
