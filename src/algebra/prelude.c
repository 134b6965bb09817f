#include "algebra/prelude.h"

enum { LARGEST_UNROLLED_VALUE = 24 };

GrB_Info prelude_open(Scope *scope, bool wide, Prelude *prelude) {
    *prelude = (Prelude){.wide = wide};
    TRY(text_new(scope, &prelude->user_code));
    return text_new(scope, &prelude->settings);
}

void prelude_define(Prelude *prelude, const char *name, const char *value) {
    text_join(prelude->settings, "#define ", name, " ", value, "\n", NULL);
}

void prelude_flag(Prelude *prelude, const char *name, bool value) { prelude_define(prelude, name, value ? "1" : "0"); }

static const char *use_type(Prelude *prelude, GrB_Type type) {
    prelude->needs_fp64 |= type == &type_FP64;
    if (type->code) text_join(prelude->user_code, type->code, NULL);
    return type->device_name;
}

/* Batches of large values do not fit in registers, and unrolled loops over them take minutes to compile. */
static void allow_for_size(Prelude *prelude, size_t size) {
    if (size <= LARGEST_UNROLLED_VALUE) return;
    text_join(prelude->settings, "#undef BATCH\n#define BATCH 1\n#undef UNROLL\n#define UNROLL _Pragma(\"unroll 1\")\n",
              NULL);
}

void prelude_type(Prelude *prelude, const char *alias, GrB_Type type) {
    allow_for_size(prelude, type->size);
    text_join(prelude->settings, "typedef ", use_type(prelude, type), " ", alias, ";\n", NULL);
}

void append_bytes_typedef(Text *text, const char *alias, size_t size) {
    static const char *const units[] = {"uchar", "ushort", "uint", "ulong"};
    const int shift = __builtin_ctzll(size | 8);
    text_printf(text, "typedef struct { %s parts[%zu]; } %s;\n", units[shift], size >> shift, alias);
}

void prelude_bytes(Prelude *prelude, const char *alias, size_t size) {
    allow_for_size(prelude, size);
    append_bytes_typedef(prelude->settings, alias, size);
}

void prelude_cast(Prelude *prelude, const char *name, GrB_Type to, GrB_Type from) {
    Text *text = prelude->settings;
    text_join(text, "#define ", name, "(v) ", NULL);
    if (to == from)
        text_join(text, "(v)\n", NULL);
    else if (to->class == CLASS_BOOL)
        text_join(text, "((uchar)((v) != 0))\n", NULL);
    else if (from->class == CLASS_FLOAT && to->class != CLASS_FLOAT)
        text_join(text, "(isnan(v) ? (", to->device_name, ")0 : convert_", to->device_name, "_sat(v))\n", NULL);
    else
        text_join(text, "((", use_type(prelude, to), ")(v))\n", NULL);
}

/* Users' functions see a real bool where kernels keep a byte. */
static const char *as_user_sees(Prelude *prelude, GrB_Type type) {
    return type->class == CLASS_BOOL ? "bool" : use_type(prelude, type);
}

static void append_formula(Text *text, GrB_BinaryOp op) {
    const GrB_Type type = op->xtype;
    const char *name = type->device_name;
    if (type->class == CLASS_SIGNED || type->class == CLASS_UNSIGNED)
        text_join(text, "typedef ", type->size == 8 ? "ulong" : "uint", " Wrap; const ", name,
                  " lowest = ", type->class == CLASS_SIGNED ? "(Wrap)1 << (8 * sizeof x - 1)" : "0",
                  ", highest = ~lowest; ", NULL);
    text_join(text, "return (", op->ztype->device_name, ")(", (*op->formulas)[type->class], "); }\n", NULL);
}

void prelude_operator(Prelude *prelude, const char *name, GrB_BinaryOp op) {
    Text *text = prelude->settings;
    text_join(text, "INLINE ", use_type(prelude, op->ztype), " ", name, "(", use_type(prelude, op->xtype), " x, ",
              use_type(prelude, op->ytype), " y) { ", NULL);
    if (op->formulas) {
        append_formula(text, op);
        return;
    }
    text_join(prelude->user_code, op->user.code, NULL);
    text_join(text, as_user_sees(prelude, op->ztype), " z; const ", as_user_sees(prelude, op->xtype),
              " left = x; const ", as_user_sees(prelude, op->ytype), " right = y; ", op->user.symbol,
              "(&z, &left, &right); return z; }\n", NULL);
}

void prelude_map2(Prelude *prelude, const char *name, clgb_Map2Op op) {
    Text *text = prelude->settings;
    text_join(text, "INLINE int ", name, "(", use_type(prelude, op->ztype), " *z, ", use_type(prelude, op->xtype),
              " x, bool has_x, ", use_type(prelude, op->ytype), " y, bool has_y, global const void *param) { ",
              as_user_sees(prelude, op->ztype), " result; const ", as_user_sees(prelude, op->xtype),
              " left = x; const ", as_user_sees(prelude, op->ytype), " right = y; ", NULL);
    if (op->ptype)
        text_join(text, "const ", as_user_sees(prelude, op->ptype), " value = *(global const ", op->ptype->device_name,
                  " *)param; ", NULL);
    text_join(text, "const int code = ", op->user.symbol, "(&result, has_x ? &left : 0, has_y ? &right : 0, ",
              op->ptype ? "&value" : "0", "); if (code > 0) *z = result; return code; }\n", NULL);
    text_join(prelude->user_code, op->user.code, NULL);
}
