#include "algebra/descriptor.h"

#include "algebra/object.h"
#include "runtime/method.h"

#include <stdlib.h>

struct clgb_Descriptor_opaque {
    Object object;
    Options options;
    int32_t extras[GxB_VALUE_LIST - GxB_AxB_METHOD + 1]; /* the GxB fields */
};

Options options_of(GrB_Descriptor desc) { return desc ? desc->options : (Options){0}; }

/* clang-format off */
#define DESCRIPTOR(NAME, ...) GrB_Descriptor GrB_DESC_##NAME = \
    &(struct clgb_Descriptor_opaque){{.name = "GrB_DESC_" #NAME}, {__VA_ARGS__, GrB_DEFAULT, 0, CLGB_CHOSEN}, {0}};
#define TRANSPOSING(NAME, ...) \
    DESCRIPTOR(NAME##T0, __VA_ARGS__, true, false) \
    DESCRIPTOR(NAME##T1, __VA_ARGS__, false, true) \
    DESCRIPTOR(NAME##T0T1, __VA_ARGS__, true, true)
#define FAMILY(NAME, ...) DESCRIPTOR(NAME, __VA_ARGS__, false, false) TRANSPOSING(NAME, __VA_ARGS__)

/*          replace structural complement */
TRANSPOSING(, false, false, false)
FAMILY(C,     false, false, true)
FAMILY(S,     false, true,  false)
FAMILY(SC,    false, true,  true)
FAMILY(R,     true,  false, false)
FAMILY(RC,    true,  false, true)
FAMILY(RS,    true,  true,  false)
FAMILY(RSC,   true,  true,  true)

GrB_Info GrB_Descriptor_new(GrB_Descriptor *desc) {
    /* clang-format on */
    if (!desc) return FAIL(GrB_NULL_POINTER, "%s: the output is NULL", __func__);
    *desc = calloc(1, sizeof **desc);
    if (!*desc) return error_in(__func__, OUT_OF_HOST_MEMORY());
    (*desc)->object.is_users = true;
    return GrB_SUCCESS;
}

static uint32_t option_at(Options options, int field) {
    if (field == CLGB_DIRECTION) return options.direction;
    if (field == CLGB_PRODUCTS_AHEAD) return options.products_ahead;
    if (field == CLGB_METHOD) return options.method;
    if (field == GrB_OUTP_FIELD) return options.replace ? GrB_REPLACE : GrB_DEFAULT;
    if (field == GrB_MASK_FIELD) return (options.complement ? GrB_COMP : 0) | (options.structural ? GrB_STRUCTURE : 0);
    return (field == GrB_INP0_FIELD ? options.transpose_first : options.transpose_second) ? GrB_TRAN : GrB_DEFAULT;
}

static bool is_extra(int field) { return field >= GxB_AxB_METHOD && field <= GxB_VALUE_LIST; }

static bool suits_extra(int field, int32_t value) {
    if (field == GxB_AxB_METHOD)
        return value == GrB_DEFAULT || value == GxB_AxB_GUSTAVSON || (value >= GxB_AxB_DOT && value <= GxB_AxB_SAXPY);
    return field < GxB_ROWINDEX_LIST || value == GxB_USE_VALUES || value == GxB_USE_INDICES ||
           (value == GxB_IS_STRIDE && field != GxB_VALUE_LIST);
}

bool descriptor_get(GrB_Descriptor desc, int field, int32_t *value) {
    if (is_extra(field))
        *value = desc ? desc->extras[field - GxB_AxB_METHOD] : GrB_DEFAULT;
    else
        *value = (int32_t)option_at(options_of(desc), field);
    return is_extra(field) || (field >= GrB_OUTP_FIELD && field <= GrB_INP1_FIELD) ||
           (field >= CLGB_DIRECTION && field <= CLGB_METHOD);
}

GrB_Info descriptor_set(GrB_Descriptor desc, int field, int32_t value) {
    REQUIRE(desc, "the descriptor");
    if (!desc->object.is_users)
        return FAIL(GrB_INVALID_VALUE, "a predefined descriptor cannot be changed; make your own");
    Options *options = &desc->options;
    const bool reset = value == GrB_DEFAULT;
    if (field == GrB_OUTP_FIELD && (reset || value == GrB_REPLACE)) {
        options->replace = !reset;
    } else if (field == GrB_MASK_FIELD && (value & ~GrB_COMP_STRUCTURE) == 0) {
        options->complement = !reset && (options->complement || value & GrB_COMP);
        options->structural = !reset && (options->structural || value & GrB_STRUCTURE);
    } else if ((field == GrB_INP0_FIELD || field == GrB_INP1_FIELD) && (reset || value == GrB_TRAN)) {
        *(field == GrB_INP0_FIELD ? &options->transpose_first : &options->transpose_second) = !reset;
    } else if (field == CLGB_DIRECTION && (reset || value == CLGB_PUSH || value == CLGB_PULL)) {
        options->direction = (GrB_Desc_Value)value;
    } else if (field == CLGB_PRODUCTS_AHEAD && value >= 0) {
        options->products_ahead = (uint32_t)value;
    } else if (field == CLGB_METHOD && value >= 0 && value < METHODS) {
        options->method = (clgb_Method)value;
    } else if (is_extra(field) && suits_extra(field, value)) {
        desc->extras[field - GxB_AxB_METHOD] = field == GxB_IMPORT && !reset ? GxB_SECURE_IMPORT : value;
    } else {
        return FAIL(GrB_INVALID_VALUE, "field %d does not take the value %d", field, (int)value);
    }
    return GrB_SUCCESS;
}

GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, GrB_Desc_Field field, GrB_Desc_Value value) {
    RETURN_SCOPED(desc, descriptor_set(desc, (int)field, (int32_t)value));
}

GrB_Info GrB_Descriptor_free(GrB_Descriptor *desc) {
    if (desc && object_free(*desc)) *desc = NULL;
    return GrB_SUCCESS;
}
