#include "algebra/prelude_text.h"

#include "kernel_sources.h"

#include <string.h>

enum { LARGEST_UNROLLED_VALUE = 24 };

static const char *use_type(PreludeText *prelude, GrB_Type type) {
    prelude->needs_fp64 |= is_double(type);
    if (type->definition) text_join(prelude->user_code, type->definition->code, NULL);
    return type->device_name;
}

/* Batches of large values do not fit in registers, and unrolled loops over them take minutes to compile. */
static void allow_for_size(PreludeText *prelude, size_t size) {
    if (size <= LARGEST_UNROLLED_VALUE) return;
    text_join(prelude->settings, "#undef BATCH\n#define BATCH 1\n#undef UNROLL\n#define UNROLL _Pragma(\"unroll 1\")\n",
              NULL);
}

void write_typedef(PreludeText *prelude, const char *alias, GrB_Type type) {
    allow_for_size(prelude, type->size);
    text_join(prelude->settings, "typedef ", use_type(prelude, type), " ", alias, ";\n", NULL);
}

void append_bytes_typedef(Text *text, const char *alias, size_t size) {
    static const char *const units[] = {"uchar", "ushort", "uint", "ulong"};
    const int shift = __builtin_ctzll(size | 8);
    text_printf(text, "typedef struct { %s parts[%zu]; } %s;\n", units[shift], size >> shift, alias);
}

void write_bytes_typedef(PreludeText *prelude, const char *alias, size_t size) {
    allow_for_size(prelude, size);
    append_bytes_typedef(prelude->settings, alias, size);
}

/* `value` is an expression of a real type. */
static void append_real_cast(PreludeText *prelude, GrB_Type to, GrB_Type from, const char *value) {
    Text *text = prelude->settings;
    if (to->class == CLASS_BOOL)
        text_join(text, "((uchar)(", value, " != 0))", NULL);
    else if (from->class == CLASS_FLOAT && to->class != CLASS_FLOAT)
        text_join(text, "(isnan(", value, ") ? (", to->device_name, ")0 : convert_", to->device_name, "_sat(", value,
                  "))", NULL);
    else
        text_join(text, "((", use_type(prelude, to), ")", value, ")", NULL);
}

void write_cast(PreludeText *prelude, const char *name, GrB_Type to, GrB_Type from) {
    Text *text = prelude->settings;
    const bool has_parts = from->class == CLASS_COMPLEX;
    text_join(text, "#define ", name, "(v) ", NULL);
    if (to == from)
        text_join(text, "(v)", NULL);
    else if (to == &type_IGNORED)
        text_join(text, "((uchar)0)", NULL);
    else if (to->class == CLASS_COMPLEX)
        text_join(text, "((", use_type(prelude, to), has_parts ? "){(v).re, (v).im})" : "){(v), 0})", NULL);
    else if (to->class == CLASS_BOOL && has_parts)
        text_join(text, "((uchar)((v).re != 0 || (v).im != 0))", NULL);
    else
        append_real_cast(prelude, to, has_parts ? part_type(from) : from, has_parts ? "(v).re" : "(v)");
    text_join(text, "\n", NULL);
}

/* Users' functions see a real bool where kernels keep a byte. */
static const char *as_user_sees(PreludeText *prelude, GrB_Type type) {
    return type->class == CLASS_BOOL ? "bool" : use_type(prelude, type);
}

static void append_formula(PreludeText *prelude, const Operator *op) {
    Text *text = prelude->settings;
    const GrB_Type type = op->xtype == &type_IGNORED ? op->ztype : op->xtype;
    const GrB_Type operand = op->ztype->class == CLASS_COMPLEX ? op->ztype : type;
    const char *formula = op->formula->text[type->class];
    if (is_integer(op->xtype))
        text_join(text, "typedef ", type->size == 8 ? "ulong" : "uint", " Wrap; const ", type->device_name,
                  " lowest = ", type->class == CLASS_SIGNED ? "(Wrap)1 << (8 * sizeof x - 1)" : "0",
                  ", highest = ~lowest; ", NULL);
    if (operand->class >= CLASS_COMPLEX) text_join(text, "typedef ", operand->device_name, " Complex; ", NULL);
    if (strstr(formula, "clgb_")) text_join(prelude->user_code, kernel_algebra_integers, NULL);
    if (strstr(formula, "OF(")) {
        text_join(prelude->user_code, type == &type_FC32 ? kernel_algebra_complex32 : kernel_algebra_complex64, NULL);
        text_join(text, "\n#undef OF\n#define OF(name) clgb_##name##_", type->device_name, "\n", NULL);
    }
    text_join(text, "return ", formula, "; }\n", NULL);
}

/* A user's function takes pointers, which in OpenCL 1.2 must be to private memory. */
static void append_private_copies(PreludeText *prelude, const Operator *op) {
    text_join(prelude->settings, as_user_sees(prelude, op->ztype), " result = {0}; const ",
              as_user_sees(prelude, op->xtype), " left = x; const ", as_user_sees(prelude, op->ytype), " right = y;\n",
              NULL);
    text_join(prelude->user_code, op->definition->code, NULL);
}

static void append_theta(PreludeText *prelude, const Operator *op) {
    Text *text = prelude->settings;
    const unsigned char *bytes = op->theta;
    text_printf(text, "const union { uchar bytes[%zu]; %s value; } theta = {{", op->ptype->size,
                as_user_sees(prelude, op->ptype));
    for (size_t k = 0; k < (bytes ? op->ptype->size : 1); k++) text_printf(text, "%u,", bytes ? bytes[k] : 0U);
    text_join(text, "}};\n", NULL);
}

/* After a failure the fold goes on with its first operand, so that a half-made value causes no second failure. */
static void append_call(PreludeText *prelude, const Operator *op, unsigned number) {
    static const char *const arguments[] = {[OPERATOR_UNARY] = "(&result, &left);",
                                            [OPERATOR_BINARY] = "(&result, &left, &right);",
                                            [OPERATOR_INDEX_UNARY] = "(&result, &left, at.xi, at.xj, &right);",
                                            [OPERATOR_INDEX_BINARY] =
                                                "(&result, &left, at.xi, at.xj, &right, at.yi, at.yj, &theta.value);"};
    Text *text = prelude->settings;
    append_private_copies(prelude, op);
    if (op->ptype) append_theta(prelude, op);
    text_join(text, op->can_fail ? "const int code = " : "", op->definition->symbol,
              arguments[op->ptype ? OPERATOR_INDEX_BINARY : op->kind], "\n", NULL);
    if (op->can_fail) text_printf(text, "report_failure(at.status, %u, code); ", number);
    text_join(text, op->can_fail && op->ztype == op->xtype ? "if (code < 0) return x; " : "", "return result; }\n",
              NULL);
}

static void append_map2(PreludeText *prelude, const char *name, const Operator *op) {
    Text *text = prelude->settings;
    text_join(text, "INLINE int ", name, "(", use_type(prelude, op->ztype), " *z, ", use_type(prelude, op->xtype),
              " x, bool has_x, ", use_type(prelude, op->ytype), " y, bool has_y, global const void *param) { ", NULL);
    if (op->ptype)
        text_join(text, "const ", as_user_sees(prelude, op->ptype), " value = *(global const ", op->ptype->device_name,
                  " *)param; ", NULL);
    append_private_copies(prelude, op);
    text_join(text, "const int code = ", op->definition->symbol, "(&result, has_x ? &left : 0, has_y ? &right : 0, ",
              op->ptype ? "&value" : "0", ");\n", NULL);
    text_join(text,
              op->always_gives ? "*z = result; return 1; }\n"
              : op->can_fail   ? "if (code > 0) *z = result; return code; }\n"
                               : "if (code > 0) *z = result; return code > 0; }\n",
              NULL);
}

void write_operator(PreludeText *prelude, const char *name, const Operator *op) {
    const unsigned number = prelude->operators++;
    if (op->kind == OPERATOR_MAP2) {
        append_map2(prelude, name, op);
        return;
    }
    text_join(prelude->settings, "INLINE ", use_type(prelude, op->ztype), " ", name, "(", use_type(prelude, op->xtype),
              " x, ", use_type(prelude, op->ytype), " y, Site at) { ", NULL);
    if (op->formula)
        append_formula(prelude, op);
    else
        append_call(prelude, op, number);
}
