#include "model.h"

#include "harness.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(LDBL_MANT_DIG >= 64, "the model needs a long double that holds 64-bit integers");

__extension__ typedef __int128 Integer;
__extension__ typedef unsigned __int128 Bits;

#define TYPE_NAME(unused, T, ctype) #T,
const char *const type_names[TYPE_COUNT] = {CLGB_BUILTIN_TYPES(TYPE_NAME, )};
const char *const op_names[OP_COUNT] = {"FIRST", "SECOND", "ONEB", "MIN", "MAX", "PLUS", "MINUS", "TIMES", "DIV",  "EQ",
                                        "NE",    "GT",     "LT",   "GE",  "LE",  "BOR",  "BAND",  "BXOR",  "BXNOR"};

static bool is_signed(Type type) { return type >= INT8 && type <= INT64; }
static int bits_of(Type type) { return type == BOOL ? 1 : 8 << (type - INT8) % 4; }

Number lowest_of(Type type) { return is_real(type) ? -INFINITY : is_signed(type) ? -ldexpl(1, bits_of(type) - 1) : 0; }
Number highest_of(Type type) { return is_real(type) ? INFINITY : ldexpl(1, bits_of(type) - is_signed(type)) - 1; }

static Number wrap(Type type, Bits bits) {
    if (type == BOOL) return bits != 0;
    const Number low = (Number)(bits & (((Bits)1 << bits_of(type)) - 1));
    return low > highest_of(type) ? low - ldexpl(1, bits_of(type)) : low;
}

Number model_cast(Type to, Type from, Number value) {
    if (to == BOOL) return value != 0;
    if (is_real(to)) return to == FP32 ? (float)value : (double)value;
    if (!is_real(from)) return wrap(to, (Bits)(Integer)value);
    return isnan(value) ? 0 : fminl(fmaxl(truncl(value), lowest_of(to)), highest_of(to));
}

#define REAL_ARITHMETIC(name, x, y)                                                                                    \
    ((name) == PLUS ? (x) + (y) : (name) == MINUS ? (x) - (y) : (name) == TIMES ? (x) * (y) : (x) / (y))

static Number integer_arithmetic(Op op, Integer x, Integer y) {
    switch (op.name) {
    case PLUS: return wrap(op.type, (Bits)(x + y));
    case MINUS: return wrap(op.type, (Bits)(x - y));
    case TIMES: return wrap(op.type, (Bits)x * (Bits)y);
    case BOR: return wrap(op.type, (Bits)(x | y));
    case BAND: return wrap(op.type, (Bits)(x & y));
    case BXOR: return wrap(op.type, (Bits)(x ^ y));
    case BXNOR: return wrap(op.type, (Bits) ~(x ^ y));
    default:
        return y != 0 ? wrap(op.type, (Bits)(x / y)) : x > 0 ? highest_of(op.type) : x < 0 ? lowest_of(op.type) : 0;
    }
}

Number model_apply(Op op, Number x, Number y) {
    switch (op.name) {
    case FIRST: return x;
    case SECOND: return y;
    case ONEB: return 1;
    case MIN: return isnan(x) || y < x ? y : x;
    case MAX: return isnan(x) || y > x ? y : x;
    case EQ: return x == y;
    case NE: return x != y;
    case GT: return x > y;
    case LT: return x < y;
    case GE: return x >= y;
    case LE: return x <= y;
    default: break;
    }
    if (op.type == FP32) return REAL_ARITHMETIC(op.name, (float)x, (float)y);
    if (op.type == FP64) return REAL_ARITHMETIC(op.name, (double)x, (double)y);
    return integer_arithmetic(op, (Integer)x, (Integer)y);
}

Dense dense_new(Type type, size_t nrows, size_t ncols) {
    return (Dense){type, nrows, ncols, allocate(nrows * ncols, sizeof(bool)), allocate(nrows * ncols, sizeof(Number))};
}

Dense dense_copy(const Dense *original) {
    Dense copy = dense_new(original->type, original->nrows, original->ncols);
    for (size_t p = 0; p < dense_size(&copy); p++)
        if (original->present[p]) dense_set(&copy, p, original->values[p]);
    return copy;
}

void dense_free(Dense *dense) {
    free(dense->present);
    free(dense->values);
    *dense = (Dense){0};
}

bool model_admits(const Dense *mask, WriteRule rule, size_t p) {
    return (!rule.has_mask || (mask->present[p] && (rule.structural || mask->values[p] != 0))) != rule.complement;
}

Dense model_write(const Dense *output, const Dense *mask, WriteRule rule, const Dense *result) {
    Dense written = dense_new(output->type, output->nrows, output->ncols);
    const bool accumulates = rule.accum.name != NO_OP;
    for (size_t p = 0; p < dense_size(output); p++) {
        const bool admitted = model_admits(mask, rule, p);
        if (admitted && result->present[p] && output->present[p] && accumulates) {
            const Number z = model_apply(rule.accum, model_cast(rule.accum.type, output->type, output->values[p]),
                                         model_cast(rule.accum.type, result->type, result->values[p]));
            dense_set(&written, p, model_cast(output->type, result_type(rule.accum), z));
        } else if (admitted && result->present[p]) {
            dense_set(&written, p, model_cast(output->type, result->type, result->values[p]));
        } else if (output->present[p] && (admitted ? accumulates : !rule.replace)) {
            dense_set(&written, p, output->values[p]);
        }
    }
    return written;
}
