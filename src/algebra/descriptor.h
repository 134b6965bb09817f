#pragma once

#include "runtime/error.h"

typedef struct {
    bool replace, structural, complement, transpose_first, transpose_second;
    GrB_Desc_Value direction; /* GrB_DEFAULT, CLGB_PUSH or CLGB_PULL */
    uint32_t products_ahead;
    clgb_Method method;
} Options;

/* NULL gives the defaults. */
Options options_of(GrB_Descriptor desc);

uint32_t descriptor_get(GrB_Descriptor desc, GrB_Field field);
GrB_Info descriptor_set(GrB_Descriptor desc, GrB_Field field, int32_t value);
