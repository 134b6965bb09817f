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

/* Says whether there is such a field. */
bool descriptor_get(GrB_Descriptor desc, int field, int32_t *value);
GrB_Info descriptor_set(GrB_Descriptor desc, int field, int32_t value);
