#include "cli.h"

#include <stdlib.h>

/* How many entries (i, j) have an entry (j, i) for which `relation` holds. */
static GrB_Index count_mirrored(GrB_Matrix A, const char *type, const char *relation) {
    char definition[512];
    snprintf(definition, sizeof definition,
             "int holds(bool *z, const %s *x, const %s *y, const void *p) { *z = true; return %s; }", type, type,
             relation);
    clgb_Map2Op holds;
    GrB_Matrix matches;
    check(clgb_Map2Op_new(&holds, GrB_BOOL, type_named(type), type_named(type), NULL, CLGB_WHERE_BOTH, "holds",
                          definition));
    check(GrB_Matrix_new(&matches, GrB_BOOL, shape_of(A).nrows, shape_of(A).ncols));
    check(clgb_Matrix_map2(matches, NULL, NULL, holds, A, A, NULL, GrB_DESC_T1));
    const GrB_Index count = shape_of(matches).nvals;
    GrB_free(&matches);
    clgb_Map2Op_free(&holds);
    return count;
}

typedef struct {
    const char *name, *if_real, *if_complex;
} Symmetry;

static const char *symmetry_of(GrB_Matrix A, const char *type) {
    static const Symmetry symmetries[] = {
        {"symmetric", "*x == *y || (*x != *x && *y != *y)", "x->re == y->re && x->im == y->im"},
        {"skew-symmetric", "*x == -*y && (*x > 0) == (*y < 0)", "x->re == -y->re && x->im == -y->im"},
        {"Hermitian", NULL, "x->re == y->re && x->im == -y->im"},
        {"symmetric in pattern only", "1", "1"}};
    const Shape shape = shape_of(A);
    if (shape.nrows != shape.ncols) return "none (not square)";
    for (const Symmetry *s = symmetries; s < symmetries + sizeof symmetries / sizeof *symmetries; s++) {
        const char *relation = type_of(A) == clgb_COMPLEX ? s->if_complex : s->if_real;
        if (relation && count_mirrored(A, type, relation) == shape.nvals) return s->name;
    }
    return "none";
}

/* Counting ignores the values, but still asks for a type that casts. */
static void drop_values(GrB_Matrix *A) {
    const Shape shape = shape_of(*A);
    GrB_Matrix pattern;
    check(GrB_Matrix_new(&pattern, GrB_BOOL, shape.nrows, shape.ncols));
    check(GrB_assign(pattern, *A, NULL, (bool)true, GrB_ALL, shape.nrows, GrB_ALL, shape.ncols, GrB_DESC_S));
    GrB_free(A);
    *A = pattern;
}

static GrB_Vector degrees_of(GrB_Matrix A, bool of_columns) {
    const Shape shape = shape_of(A);
    GrB_Vector ones = vector_of_ones(GrB_BOOL, of_columns ? shape.nrows : shape.ncols);
    GrB_Vector degrees;
    check(GrB_Vector_new(&degrees, GrB_UINT64, of_columns ? shape.ncols : shape.nrows));
    check(GrB_mxv(degrees, NULL, NULL, GxB_PLUS_PAIR_UINT64, A, ones, of_columns ? GrB_DESC_T0 : NULL));
    GrB_free(&ones);
    return degrees;
}

static void print_degrees(const char *label, GrB_Vector degrees, GrB_Index entries) {
    GrB_Index lines;
    GrB_Index count;
    check(GrB_Vector_size(&lines, degrees));
    check(GrB_Vector_nvals(&count, degrees));
    uint64_t *values = allocate(count, sizeof *values);
    check(GrB_Vector_extractTuples(NULL, values, &count, degrees));
    uint64_t lowest = count < lines ? 0 : values[0];
    uint64_t highest = 0;
    for (GrB_Index k = 0; k < count; k++) {
        if (values[k] < lowest) lowest = values[k];
        if (values[k] > highest) highest = values[k];
    }
    printf("%-16smin %" PRIu64 ", mean %.2f, max %" PRIu64 "; %" PRIu64 " empty\n", label, lowest,
           lines ? (double)entries / (double)lines : 0, highest, lines - count);
    free(values);
}

void run_info(const Arguments *arguments) {
    const GrB_Type requested = type_named(arguments->type);
    start_library(GrB_BLOCKING);
    Graph graph = read_matrix(arguments, arguments->operands[0], requested);
    const Shape shape = shape_of(graph.file.A);
    char type[GxB_MAX_NAME_LEN];
    check(GxB_Matrix_type_name(type, graph.file.A));
    step_begin("examining");
    const char *symmetry = symmetry_of(graph.file.A, type);
    if (type_of(graph.file.A) == clgb_COMPLEX) drop_values(&graph.file.A);
    GrB_Vector degrees[2] = {degrees_of(graph.file.A, false), degrees_of(graph.file.A, true)};
    if (arguments->plot) write_plot(arguments->plot, arguments->operands[0], graph.file.A, degrees);
    remove_bar();

    printf("size            %" PRIu64 " x %" PRIu64 "\n", shape.nrows, shape.ncols);
    char rooms[2][NUMBER_ROOM];
    if (graph.file.numbers || graph.file.names)
        printf("vertices        %s from %s to %s\n", graph.file.names ? "named" : "numbered",
               vertex_at(&graph, 0, rooms[0]), vertex_at(&graph, shape.nrows - 1, rooms[1]));
    printf("entries         %" PRIu64 "\n", shape.nvals);
    printf("type            %s\n", type);
    printf("symmetry        %s\n", symmetry);
    print_degrees("row degrees", degrees[0], shape.nvals);
    print_degrees("column degrees", degrees[1], shape.nvals);
    GrB_free(&degrees[0]);
    GrB_free(&degrees[1]);
    clgb_Graph_free(&graph.file);
}
