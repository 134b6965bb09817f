#include "palette.h"

/* clang-format off */
#define EVERY_TYPE(prefix, suffix) { \
    prefix##BOOL##suffix, prefix##INT8##suffix, prefix##INT16##suffix, prefix##INT32##suffix, prefix##INT64##suffix, \
    prefix##UINT8##suffix, prefix##UINT16##suffix, prefix##UINT32##suffix, prefix##UINT64##suffix, \
    prefix##FP32##suffix, prefix##FP64##suffix}
#define NUMBERS(for_bool, prefix) {for_bool, prefix##INT8, prefix##INT16, prefix##INT32, prefix##INT64, \
    prefix##UINT8, prefix##UINT16, prefix##UINT32, prefix##UINT64, prefix##FP32, prefix##FP64}
#define INTEGERS(for_bool, prefix, otherwise) {for_bool, prefix##INT8, prefix##INT16, prefix##INT32, prefix##INT64, \
    prefix##UINT8, prefix##UINT16, prefix##UINT32, prefix##UINT64, otherwise##FP32, otherwise##FP64}
#define TYPED(NAME) {#NAME, EVERY_TYPE(GrB_##NAME##_, )}
#define ALIKE(name) {#name, {name, name, name, name, name, name, name, name, name, name, name}}
/* clang-format on */

enum { TYPES = 11, FIRST_REAL = 9, AS_BOOL = 0, AS_INT64 = 4 };
static const char *const type_names[TYPES] = {"BOOL",   "INT8",   "INT16",  "INT32", "INT64", "UINT8",
                                              "UINT16", "UINT32", "UINT64", "FP32",  "FP64"};

static Domain domain(size_t t) {
    const GrB_Type types[] = EVERY_TYPE(GrB_, );
    return (Domain){type_names[t], types[t], t >= FIRST_REAL ? REAL : t >= 1 && t <= AS_INT64 ? SIGNED : UNSIGNED};
}

static Algebra named(const char *name, size_t t) {
    const bool rounds =
        t >= FIRST_REAL && (!strcmp(name, "DIV") || !strcmp(name, "MINV") || !strcmp(name, "TIMES_MONOID"));
    Algebra algebra = {.exactness = !strncmp(name, "ANY", 3) ? ARBITRARY : rounds ? ROUNDED : EXACT};
    snprintf(algebra.name, sizeof algebra.name, "%s_%s", name, type_names[t]);
    return algebra;
}

enum { CLOSED_OPERATORS = 17, ALL_OPERATORS = 24 };

/* The first CLOSED_OPERATORS give the type that they take. */
static Algebra binary(size_t which, size_t t) {
    const struct {
        const char *name;
        GrB_BinaryOp ops[TYPES];
    } table[ALL_OPERATORS] = {TYPED(FIRST),
                              TYPED(SECOND),
                              TYPED(ONEB),
                              TYPED(MIN),
                              TYPED(MAX),
                              TYPED(PLUS),
                              TYPED(MINUS),
                              TYPED(TIMES),
                              TYPED(DIV),
                              {"BOR", INTEGERS(GrB_LOR, GrB_BOR_, GrB_PLUS_)},
                              {"BAND", INTEGERS(GrB_LAND, GrB_BAND_, GrB_TIMES_)},
                              {"BXOR", INTEGERS(GrB_LXOR, GrB_BXOR_, GrB_MINUS_)},
                              {"BXNOR", INTEGERS(GrB_LXNOR, GrB_BXNOR_, GrB_MAX_)},
                              {"RMINUS", EVERY_TYPE(GxB_RMINUS_, )},
                              {"ISEQ", EVERY_TYPE(GxB_ISEQ_, )},
                              {"ISLT", EVERY_TYPE(GxB_ISLT_, )},
                              {"LXOR", EVERY_TYPE(GxB_LXOR_, )},
                              TYPED(EQ),
                              TYPED(NE),
                              TYPED(GT),
                              TYPED(LT),
                              TYPED(GE),
                              TYPED(LE),
                              {"ANY", EVERY_TYPE(GxB_ANY_, )}};
    Algebra algebra = named(table[which].name, t);
    algebra.binary = table[which].ops[t];
    return algebra;
}

static Algebra monoid(size_t which, size_t t) {
    const struct {
        const char *name;
        GrB_Monoid monoids[TYPES];
    } table[] = {{"PLUS_MONOID", NUMBERS(GrB_LXOR_MONOID_BOOL, GrB_PLUS_MONOID_)},
                 {"MIN_MONOID", NUMBERS(GrB_LAND_MONOID_BOOL, GrB_MIN_MONOID_)},
                 {"MAX_MONOID", NUMBERS(GrB_LOR_MONOID_BOOL, GrB_MAX_MONOID_)},
                 {"TIMES_MONOID", NUMBERS(GrB_LXNOR_MONOID_BOOL, GrB_TIMES_MONOID_)},
                 {"ANY_MONOID", EVERY_TYPE(GxB_ANY_, _MONOID)}};
    Algebra algebra = named(table[which % COUNT(table)].name, t);
    algebra.monoid = table[which % COUNT(table)].monoids[t];
    return algebra;
}

static Algebra unary(size_t which, size_t t) {
    const struct {
        const char *name;
        GrB_UnaryOp ops[TYPES];
    } table[] = {
        TYPED(IDENTITY), TYPED(ABS), TYPED(AINV), TYPED(MINV), {"BNOT", INTEGERS(GrB_LNOT, GrB_BNOT_, GrB_AINV_)}};
    Algebra algebra = named(table[which % COUNT(table)].name, t);
    algebra.unary = table[which % COUNT(table)].ops[t];
    return algebra;
}

enum { BY_VALUE = 6, BY_POSITION = 11 };

static Algebra index_unary(size_t which, size_t t) {
    const struct {
        const char *name;
        GrB_IndexUnaryOp ops[TYPES];
    } table[] = {TYPED(VALUEEQ),
                 TYPED(VALUENE),
                 TYPED(VALUEGT),
                 TYPED(VALUELT),
                 TYPED(VALUEGE),
                 TYPED(VALUELE),
                 ALIKE(GrB_TRIL),
                 ALIKE(GrB_TRIU),
                 ALIKE(GrB_DIAG),
                 ALIKE(GrB_OFFDIAG),
                 ALIKE(GrB_COLLE),
                 ALIKE(GrB_COLGT),
                 ALIKE(GrB_ROWLE),
                 ALIKE(GrB_ROWGT),
                 ALIKE(GrB_ROWINDEX_INT64),
                 ALIKE(GrB_COLINDEX_INT32),
                 ALIKE(GrB_DIAGINDEX_INT64)};
    Algebra algebra = named(table[which].name, t);
    algebra.index_unary = table[which].ops[t];
    algebra.needs_zero = algebra.index_unary == GrB_DIAGINDEX_INT64;
    return algebra;
}

static Algebra semiring(Algebra add, Algebra multiply) {
    Algebra algebra = {.exactness = add.exactness > multiply.exactness ? add.exactness : multiply.exactness};
    snprintf(algebra.name, sizeof algebra.name, "%.23s.%.23s", add.name, multiply.name);
    if (GrB_Semiring_new(&algebra.semiring, add.monoid, multiply.binary) != GrB_SUCCESS) abort();
    return algebra;
}

static void host_square(void *z, const void *x) { *(int32_t *)z = *(const int8_t *)x * *(const int8_t *)x; }
static void host_blend(void *z, const void *x, const void *y) {
    *(int64_t *)z = 2 * *(const int8_t *)x - *(const int16_t *)y;
}
static void host_plus(void *z, const void *x, const void *y) {
    *(int64_t *)z = *(const int64_t *)x + *(const int64_t *)y;
}
static void host_choose(void *z, const void *x, GrB_Index i, GrB_Index j, const void *y) {
    *(int8_t *)z = (int8_t)((i % 5 + 2 * (j % 5) + *(const uint8_t *)x + *(const uint8_t *)y) % 3);
}

static void use_function_pointers(Palette *p) {
    Algebra sum = {.name = "host_plus"};
    GrB_BinaryOp plus;
    p->unary[1] = (Algebra){.name = "host_square"};
    p->binary[2] = (Algebra){.name = "host_blend"};
    p->index_unary[2] = (Algebra){.name = "host_choose"};
    if (GrB_UnaryOp_new(&p->unary[1].unary, host_square, GrB_INT32, GrB_INT8) ||
        GrB_BinaryOp_new(&p->binary[2].binary, host_blend, GrB_INT64, GrB_INT8, GrB_INT16) ||
        GrB_IndexUnaryOp_new(&p->index_unary[2].index_unary, host_choose, GrB_INT8, GrB_UINT8, GrB_UINT8) ||
        GrB_BinaryOp_new(&plus, host_plus, GrB_INT64, GrB_INT64, GrB_INT64) ||
        GrB_Monoid_new_INT64(&sum.monoid, plus, 0))
        abort();
    p->monoid[1] = sum;
    p->semiring[1] = semiring(sum, p->binary[2]);
}

static void use_positions(Palette *p, uint64_t number) {
    const GrB_BinaryOp ops[] = {GxB_FIRSTI_INT64, GxB_SECONDI_INT64, GxB_FIRSTJ1_INT64, GxB_SECONDJ_INT64};
    p->binary[2] = (Algebra){"positional", EXACT, .binary = ops[number % COUNT(ops)]};
    p->semiring[1] = semiring(monoid(number % 3, AS_INT64), p->binary[2]);
    p->semiring[1].is_positional = true;
}

Palette palette_new(uint64_t number) {
    Random random = {number};
    const size_t t = number % TYPES;
    const size_t other = (t + 1 + random_below(&random, TYPES - 1)) % TYPES;
    Palette p = {domain(t), domain(other), .opaque = {.name = "opaque"}};
    if (GrB_Type_new(&p.opaque.type, 8) != GrB_SUCCESS) abort();
    do p.accum = binary(random_below(&random, ALL_OPERATORS), number % 2 ? t : other);
    while (p.accum.exactness != EXACT);
    for (size_t i = 0; i < COUNT(p.binary); i++)
        p.binary[i] = binary((3 * number + i) % ALL_OPERATORS, i == 1 ? other : t);
    for (size_t i = 0; i < COUNT(p.unary); i++) p.unary[i] = unary(2 * number + i, i ? other : t);
    for (size_t i = 0; i < COUNT(p.monoid); i++) p.monoid[i] = monoid(2 * number + i, i ? other : t);
    p.by_usual_value = index_unary(number % BY_VALUE, t);
    p.index_unary[0] = index_unary(number % BY_VALUE, other);
    for (size_t i = 1; i < COUNT(p.index_unary); i++)
        p.index_unary[i] = index_unary(BY_VALUE + (2 * number + i) % BY_POSITION, t);
    p.semiring[0] = semiring(monoid(number % 3, t), binary(random_below(&random, CLOSED_OPERATORS), t));
    p.semiring[1] = semiring(p.monoid[1], binary(random_below(&random, CLOSED_OPERATORS), other));
    p.semiring[2] = semiring(monoid(number, AS_BOOL), binary(CLOSED_OPERATORS + number % 6, t));
    if (number % 3 == 0) use_function_pointers(&p);
    if (number % 3 == 1) use_positions(&p, number / 3);
    return p;
}
