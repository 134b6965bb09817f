/* clgb spmv, add and multiply */
#include "cli.h"

#include <float.h>
#include <stdlib.h>

/* Without --type, pattern files count in integers, and any real file makes the work real. */
static GrB_Type working_type(GrB_Type requested, GrB_Matrix A, GrB_Type other) {
    if (requested) return requested;
    if ((type_of(A) == clgb_COMPLEX) != (other == clgb_COMPLEX))
        quit(EXIT_FAILED, "only one of the inputs is complex; add --type complex to read both so");
    if (other == clgb_COMPLEX) return other;
    if (type_of(A) == GrB_FP64 || other == GrB_FP64) return GrB_FP64;
    return type_of(A) == GrB_FP32 || other == GrB_FP32 ? GrB_FP32 : GrB_INT64;
}

static void print_real(FILE *stream, double value, bool single) {
    char digits[32];
    for (int precision = single ? FLT_DIG : DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (single ? strtof(digits, NULL) == (float)value : strtod(digits, NULL) == value) break;
    }
    fprintf(stream, " %s", digits);
}

static void print_vector(FILE *stream, GrB_Vector v, GrB_Type type, const Graph *graph) {
    GrB_Index count;
    check(GrB_Vector_nvals(&count, v));
    GrB_Index *rows = allocate(count, sizeof *rows);
    const size_t parts = type == clgb_COMPLEX ? 2 : type == GrB_FP32 || type == GrB_FP64; /* that are real */
    void *values = allocate(count, parts ? parts * sizeof(double) : sizeof(int64_t));
    check(parts == 2 ? GrB_Vector_extractTuples_UDT(rows, values, &count, v)
          : parts    ? GrB_Vector_extractTuples_FP64(rows, values, &count, v)
                     : GrB_Vector_extractTuples_INT64(rows, values, &count, v));
    for (GrB_Index k = 0; k < count; k++) {
        print_vertex(stream, graph, rows[k], AS_TEXT);
        for (size_t part = 0; part < parts; part++)
            print_real(stream, ((const double *)values)[k * parts + part], type == GrB_FP32);
        if (!parts) fprintf(stream, type == GrB_UINT64 ? " %" PRIu64 : " %" PRId64, ((const int64_t *)values)[k]);
        fputc('\n', stream);
    }
    free(rows);
    free(values);
}

static GrB_Semiring chosen_semiring(const Arguments *arguments, GrB_Type type) {
    return semiring_named(arguments->semiring ? arguments->semiring : "plus-times", type);
}

/* So that wrong usage shows before any file is read. */
static void check_names(const Arguments *arguments) {
    const GrB_Type requested = type_named(arguments->type);
    GrB_Semiring semiring = chosen_semiring(arguments, requested ? requested : GrB_FP64);
    GrB_free(&semiring);
    if (arguments->op) operator_named(arguments->op, GrB_FP64);
}

void run_spmv(const Arguments *arguments) {
    const GrB_Type requested = type_named(arguments->type);
    check_names(arguments);
    start_library(GrB_BLOCKING);
    Graph input = read_matrix(arguments, arguments->operands[0], requested);
    if (can_spread(&input)) spread_out(&input, 1);
    const GrB_Matrix A = input.file.A;
    const Shape shape = shape_of(A);
    const GrB_Index inputs = arguments->transpose ? shape.nrows : shape.ncols;
    const GrB_Index outputs = arguments->transpose ? shape.ncols : shape.nrows;
    GrB_Vector x = arguments->vector ? read_vector(arguments->vector, requested, inputs, &input)
                                     : vector_of_ones(type_of(A) == clgb_COMPLEX ? clgb_COMPLEX : GrB_BOOL, inputs);
    GrB_Vector mask = arguments->mask ? read_vector(arguments->mask, NULL, outputs, &input) : NULL;
    char x_type[GxB_MAX_NAME_LEN];
    check(GxB_Vector_type_name(x_type, x));
    const GrB_Type type = working_type(requested, A, type_named(x_type));
    GrB_Descriptor desc = descriptor_for(arguments, GrB_INP0);
    GrB_Vector y;
    GrB_Semiring semiring = chosen_semiring(arguments, type);
    check(GrB_Vector_new(&y, type, outputs));

    step_begin("computing");
    check(GrB_mxv(y, mask, NULL, semiring, A, x, desc));
    check(GrB_wait(y, GrB_MATERIALIZE));
    step_end("multiplied, compiling included,");

    Output output;
    output_open(&output, arguments->output);
    print_vector(output.stream, y, type, &input);
    output_close(&output);
    GrB_free(&y);
    GrB_free(&desc);
    GrB_free(&semiring);
    GrB_free(&mask);
    GrB_free(&x);
    clgb_Graph_free(&input.file);
}

static void combine_matrices(const Arguments *arguments, bool multiplies) {
    const GrB_Type requested = type_named(arguments->type);
    check_names(arguments);
    if (!arguments->output)
        quit(EXIT_USAGE, "%s needs -o OUT, the file for the result", multiplies ? "multiply" : "add");
    start_library(GrB_BLOCKING);
    Graph inputs[3] = {0};
    for (size_t i = 0; i < 2; i++) inputs[i] = read_matrix(arguments, arguments->operands[i], requested);
    if (arguments->mask) inputs[2] = read_matrix(arguments, arguments->mask, NULL);
    spread_out(inputs, arguments->mask ? 3 : 2);
    const GrB_Matrix A = inputs[0].file.A;
    const GrB_Matrix B = inputs[1].file.A;
    const GrB_Matrix mask = inputs[2].file.A;
    const GrB_Type type = working_type(requested, A, type_of(B));
    GrB_Descriptor desc = descriptor_for(arguments, GrB_INP1);
    GrB_Semiring semiring = chosen_semiring(arguments, type);
    const GrB_Index product_cols = arguments->transpose ? shape_of(B).nrows : shape_of(B).ncols;
    GrB_Matrix C;
    check(GrB_Matrix_new(&C, type, shape_of(A).nrows, multiplies ? product_cols : shape_of(A).ncols));

    step_begin("computing");
    check(multiplies
              ? GrB_mxm(C, mask, NULL, semiring, A, B, desc)
              : GrB_eWiseAdd(C, mask, NULL, operator_named(arguments->op ? arguments->op : "plus", type), A, B, desc));
    check(GrB_wait(C, GrB_MATERIALIZE));
    step_end("%s, compiling included,", multiplies ? "multiplied" : "merged");

    write_matrix(C, arguments->output);
    GrB_free(&C);
    GrB_free(&semiring);
    GrB_free(&desc);
    for (size_t i = 0; i < 3; i++) clgb_Graph_free(&inputs[i].file);
}

void run_add(const Arguments *arguments) { combine_matrices(arguments, false); }
void run_multiply(const Arguments *arguments) { combine_matrices(arguments, true); }
