/* usage: operators STRIDE [FIRST]
 * Prints what every STRIDE-th name of the table of predefined objects computes from awkward values. It is built against
 * clGraphBLAS and against SuiteSparse:GraphBLAS, and test_operators.py compares the two. */
#include "../support/random.h"

#include <GraphBLAS.h>
#include <dlfcn.h>

typedef enum { KIND_UnaryOp, KIND_BinaryOp, KIND_IndexUnaryOp, KIND_Monoid, KIND_Semiring } Kind;

static const struct {
    Kind kind;
    const char *name;
} table[] = {
#define CLGB_UNARY_ROW(name, ...) {KIND_UnaryOp, #name},
#define CLGB_BINARY_ROW(name, ...) {KIND_BinaryOp, #name},
#define CLGB_POSITIONAL_ROW(Kind, name, ...) {KIND_##Kind, #name},
#define CLGB_BY_VALUE_ROW(name, ...) {KIND_IndexUnaryOp, #name},
#define CLGB_MONOID_ROW(name, ...) {KIND_Monoid, #name},
#define CLGB_SEMIRING_ROW(name, ...) {KIND_Semiring, #name},
#define CLGB_ALIAS_ROW(Kind, name, ...) {KIND_##Kind, #name},
#include "../../include/clgraphblas/predefined.h"
};

enum { SIDE = 12, POSITIONS = SIDE * SIDE };
static const double reals[SIDE] = {0, 1, -1, 2, -2, 3, 7, 0.5, -2.5, 33, INFINITY, NAN};
static const double parts[SIDE][2] = {{0, 0},  {1, 0},       {0, 1},  {-1, 0},     {2, 0},  {1, 1},
                                      {-2, 3}, {0.5, -0.25}, {3, -7}, {-0.5, 0.5}, {0, -2}, {2.5, 1.5}};

static void must(GrB_Info info) {
    if (info == GrB_SUCCESS) return;
    printf(" failed with %d\n", info);
    exit(1);
}

static bool is_complex(GrB_Type type) { return type == GxB_FC32 || type == GxB_FC64; }

/* The first operand changes from row to row, and the second from column to column. */
static GrB_Matrix operand_of(GrB_Type type, bool second) {
    GrB_Matrix A;
    GrB_Index rows[POSITIONS], cols[POSITIONS];
    must(GrB_Matrix_new(&A, type ? type : GrB_INT64, SIDE, SIDE));
    for (GrB_Index p = 0; p < POSITIONS; p++) {
        rows[p] = p / SIDE;
        cols[p] = p % SIDE;
        const GrB_Index k = second ? cols[p] : rows[p];
        must(is_complex(type) ? GxB_Matrix_setElement_FC64(A, GxB_CMPLX(parts[k][0], parts[k][1]), rows[p], cols[p])
                              : GrB_Matrix_setElement_FP64(A, reals[k], rows[p], cols[p]));
    }
    return A;
}

static void print_type(GrB_Type type) {
    const GrB_Type types[] = {GrB_BOOL,   GrB_INT8,   GrB_INT16, GrB_INT32, GrB_INT64, GrB_UINT8, GrB_UINT16,
                              GrB_UINT32, GrB_UINT64, GrB_FP32,  GrB_FP64,  GxB_FC32,  GxB_FC64};
    size_t code = 0;
    while (code < COUNT(types) && types[code] != type) code++;
    printf(" type%zu", code);
}

static void print_values(GrB_Matrix C, GrB_Type type) {
    const bool is_exact = !is_complex(type) && type != GrB_FP32 && type != GrB_FP64;
    print_type(type);
    for (GrB_Index p = 0; p < POSITIONS; p++) {
        int64_t integer;
        union {
            GxB_FC64_t whole;
            double parts[2];
        } number;
        must(is_exact ? GrB_Matrix_extractElement_INT64(&integer, C, p / SIDE, p % SIDE)
                      : GxB_Matrix_extractElement_FC64(&number.whole, C, p / SIDE, p % SIDE));
        if (is_exact)
            printf(" %" PRId64, integer);
        else
            printf(" %.17g,%.17g", number.parts[0], number.parts[1]);
    }
}

static void show(Kind kind, void *op, GrB_Type z, GrB_Type x, GrB_Type y) {
    GrB_Matrix C;
    GrB_Matrix A = operand_of(x, false);
    GrB_Matrix B = operand_of(y, true);
    must(GrB_Matrix_new(&C, z, SIDE, SIDE));
    must(kind == KIND_UnaryOp    ? GrB_Matrix_apply(C, NULL, NULL, op, A, NULL)
         : kind == KIND_BinaryOp ? GrB_Matrix_eWiseMult_BinaryOp(C, NULL, NULL, op, A, B, NULL)
                                 : GrB_Matrix_apply_IndexOp_INT64(C, NULL, NULL, op, A, 2, NULL));
    print_values(C, z);
    GrB_Matrix_free(&A);
    GrB_Matrix_free(&B);
    GrB_Matrix_free(&C);
}

static void show_unary(GrB_UnaryOp op) {
    GrB_Type z, x;
    must(GxB_UnaryOp_ztype(&z, op));
    must(GxB_UnaryOp_xtype(&x, op));
    show(KIND_UnaryOp, op, z, x, x);
}

static void show_index_unary(GrB_IndexUnaryOp op) {
    char name[GxB_MAX_NAME_LEN] = "";
    GrB_Type z, x = NULL;
    must(GxB_IndexUnaryOp_ztype_name(name, op));
    must(GxB_Type_from_name(&z, name));
    must(GxB_IndexUnaryOp_xtype_name(name, op));
    if (*name) must(GxB_Type_from_name(&x, name));
    show(KIND_IndexUnaryOp, op, z, x, x);
}

/* ANY may give either operand. */
static void show_binary(GrB_BinaryOp op, const char *name) {
    GrB_Type z, x, y;
    must(GxB_BinaryOp_ztype(&z, op));
    must(GxB_BinaryOp_xtype(&x, op));
    must(GxB_BinaryOp_ytype(&y, op));
    strncmp(name, "GxB_ANY_", strlen("GxB_ANY_")) == 0 ? print_type(z) : show(KIND_BinaryOp, op, z, x, y);
}

static void show_monoid(GrB_Monoid monoid, const char *name) {
    uint64_t identity[2] = {0};
    uint64_t terminal[2] = {0};
    bool has_terminal;
    GrB_BinaryOp op;
    must(GxB_Monoid_operator(&op, monoid));
    must(GxB_Monoid_identity(identity, monoid));
    must(GxB_Monoid_terminal(&has_terminal, terminal, monoid));
    printf(" identity%" PRIx64 ".%" PRIx64 " terminal%d.%" PRIx64, identity[0], identity[1], has_terminal, terminal[0]);
    show_binary(op, name);
}

static void show_semiring(GrB_Semiring semiring, const char *name) {
    GrB_Monoid add;
    GrB_BinaryOp multiply;
    must(GxB_Semiring_add(&add, semiring));
    must(GxB_Semiring_multiply(&multiply, semiring));
    show_monoid(add, name);
    show_binary(multiply, "");
}

int main(int argc, char **argv) {
    if (argc < 2) return 2;
    must(GrB_init(GrB_BLOCKING));
#if defined GxB_SUITESPARSE_GRAPHBLAS && GxB_IMPLEMENTATION_MAJOR >= 8
    must(GxB_Global_Option_set(GxB_JIT_C_CONTROL, GxB_JIT_OFF));
#endif
    void *program = dlopen(NULL, RTLD_NOW);
    for (size_t k = argc > 2 ? strtoull(argv[2], NULL, 10) : 0; k < COUNT(table); k += strtoull(argv[1], NULL, 10)) {
        void *const *handle = dlsym(program, table[k].name);
        if (!handle) continue;                                     /* an older SuiteSparse */
        if (strcmp(table[k].name, "GxB_NONZOMBIE") == 0) continue; /* which SuiteSparse cannot apply */
        printf("%s", table[k].name);
        switch (table[k].kind) {
        case KIND_UnaryOp: show_unary(*handle); break;
        case KIND_BinaryOp: show_binary(*handle, table[k].name); break;
        case KIND_IndexUnaryOp: show_index_unary(*handle); break;
        case KIND_Monoid: show_monoid(*handle, table[k].name); break;
        case KIND_Semiring: show_semiring(*handle, table[k].name); break;
        }
        printf("\n");
    }
    return GrB_finalize() != GrB_SUCCESS;
}
