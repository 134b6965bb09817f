/* Every form of assign, against the model. */
#include "support/indices.h"
#include "support/property.h"

typedef enum { VECTOR, MATRIX, VECTOR_SCALAR, MATRIX_SCALAR, VARIANTS } Variant;

static const char *variant_name(size_t variant) {
    return (const char *[]){"assign a vector", "assign a matrix", "assign a scalar to a vector",
                            "assign a scalar to a matrix"}[variant];
}

/* The output with its region replaced, or with an accumulator the region alone. A NULL input stands for `scalar`. */
static Dense model_assign(const Case *c, const Dense *input, const Number *scalar, const Indices *rows,
                          const Indices *cols) {
    const Dense *output = &c->operands[c->output_is].dense;
    const Dense *shape = &c->operands[LEFT].dense;
    Dense z = c->rule.accum.name == NO_OP ? dense_copy(output) : dense_new(output->type, output->nrows, output->ncols);
    for (size_t p = 0; p < dense_size(shape); p++) {
        const size_t place = rows->positions[p / shape->ncols] * z.ncols + cols->positions[p % shape->ncols];
        z.present[place] = input ? input->present[p] : scalar != NULL;
        z.values[place] = input ? input->values[p] : scalar ? *scalar : 0;
    }
    return z;
}

static const char *check_assign(const Case *c) {
    const Operand *output = &c->operands[c->output_is];
    const Dense *input = &c->operands[LEFT].dense;
    const Number seven = 7;
    Random random = {c->seed};
    Indices rows = random_indices(&random, input->nrows, output->dense.nrows, output->placement);
    Indices cols = random_indices(&random, input->ncols, output->dense.ncols, output->placement);
    GrB_Scalar scalar = library_scalar(INT8, seven);
    const bool deletes = one_in(&random, 4);
    if (deletes) OK(GrB_Scalar_clear(scalar));
    Dense z = model_assign(c, c->variant < VECTOR_SCALAR ? input : NULL, deletes ? NULL : &seven, &rows, &cols);
    Call call = call_open(c, c->operands[LEFT].placement.transposed, false);
    const Object *o = call.objects;
#define ON_VECTOR(input)                                                                                               \
    GrB_assign(o[OUTPUT].vector, o[MASK].vector, call.accum, input, cols.items, cols.count, call.desc)
#define ON_MATRIX(input)                                                                                               \
    GrB_assign(o[OUTPUT].matrix, o[MASK].matrix, call.accum, input, rows.items, rows.count, cols.items, cols.count,    \
               call.desc)
    const GrB_Info info = c->variant == VECTOR          ? ON_VECTOR(o[LEFT].vector)
                          : c->variant == MATRIX        ? ON_MATRIX(o[LEFT].matrix)
                          : c->variant == VECTOR_SCALAR ? ON_VECTOR(scalar)
                                                        : ON_MATRIX(scalar);
    GrB_free(&scalar);
    indices_free(&rows);
    indices_free(&cols);
    return call_close(c, &call, info, &z);
}

/* Only the output can be huge. Where it has an empty side, so must the input. */
static const char *check(const Case *original) {
    Case c = *original;
    const Dense *output = &c.operands[OUTPUT].dense;
    Dense *input = &c.operands[LEFT].dense;
    c.operands[LEFT].placement.huge = false;
    *input = dense_size(output)
                 ? dense_copy(input)
                 : dense_new(input->type, output->nrows ? input->nrows : 0, output->ncols ? input->ncols : 0);
    const char *problem = check_assign(&c);
    dense_free(input);
    return problem;
}

static bool choose(Random *random, bool few_variants, Case *c) {
    (void)few_variants;
    c->variant = random_below(random, VARIANTS);
    const bool is_matrix = c->variant == MATRIX || c->variant == MATRIX_SCALAR;
    c->operands[OUTPUT].form = (Form){is_matrix ? AXIS_M : NO_AXIS, AXIS_N, INT32};
    c->operands[LEFT].form = (Form){is_matrix ? AXIS_K : NO_AXIS, AXIS_L, INT32};
    c->rule.accum = (Op){MINUS, INT32};
    return true;
}

TEST(assignments_match_the_model) { check_property(&(Property){2500, choose, check, variant_name}); }

static void set_row(Dense *matrix, size_t row, const Dense *vector) {
    for (size_t col = 0; col < matrix->ncols; col++) {
        matrix->present[row * matrix->ncols + col] = vector->present[col];
        matrix->values[row * matrix->ncols + col] = vector->values[col];
    }
}

/* The output of a vector's case is a row of the right operand, which is a column if that is stored transposed. */
static const char *check_line(const Case *original) {
    Case c = *original;
    const Operand *output = &c.operands[c.output_is];
    Operand *matrix = &c.operands[RIGHT];
    const bool is_column = matrix->placement.transposed;
    if (dense_size(&matrix->dense) == 0) return NULL;
    Random random = {c.seed};
    const GrB_Index line = random_below(&random, matrix->dense.nrows);
    Indices list = random_indices(&random, c.operands[LEFT].dense.ncols, output->dense.ncols, output->placement);
    Dense z = model_assign(&c, &c.operands[LEFT].dense, NULL, &(Indices){(size_t[]){0}, NULL, 1, NULL}, &list);
    Dense after = model_write(&output->dense, &c.operands[MASK].dense, c.rule, &z);
    matrix->dense = dense_copy(&matrix->dense);
    matrix->placement.iso = false;
    set_row(&matrix->dense, line, &output->dense);
    Call call = call_open(&c, false, false);
    GrB_Matrix C = call.objects[RIGHT].matrix;
    GrB_Vector mask = call.objects[MASK].vector;
    GrB_Vector u = call.objects[LEFT].vector;
    GrB_Info info = is_column ? GrB_assign(C, mask, call.accum, u, list.items, list.count, line, call.desc)
                              : GrB_assign(C, mask, call.accum, u, line, list.items, list.count, call.desc);
    if (info == GrB_SUCCESS)
        info = GrB_extract(call.objects[OUTPUT].vector, NULL, NULL, C, GrB_ALL, output->dense.ncols, line,
                           is_column ? NULL : GrB_DESC_T0);
    set_row(&matrix->dense, line, &after);
    const char *problem = call_close(&c, &call, info, &z);
    dense_free(&matrix->dense);
    dense_free(&after);
    indices_free(&list);
    return problem;
}

static bool choose_line(Random *random, bool few_variants, Case *c) {
    (void)random, (void)few_variants;
    c->variant = VECTOR;
    c->operands[OUTPUT].form = (Form){NO_AXIS, AXIS_N, INT32};
    c->operands[LEFT].form = (Form){NO_AXIS, AXIS_L, INT32};
    c->operands[RIGHT].form = (Form){AXIS_M, AXIS_N, INT32};
    c->rule.accum = (Op){MINUS, INT32};
    return false;
}

TEST(rows_and_columns_match_the_model) { check_property(&(Property){6000, choose_line, check_line, variant_name}); }

TEST(the_mask_of_a_line_covers_that_line_alone) {
    const GrB_Index ends[] = {2, 0};
    GrB_Vector u = vector_of(INT32, VALUES(7, NAN));
    GrB_Vector mask = vector_of(BOOL, VALUES(1, 0, 1));
    GrB_Matrix C;
    OK(GrB_Matrix_new(&C, GrB_INT32, 3, 3));
    OK(GrB_assign(C, NULL, NULL, 1, GrB_ALL, 3, GrB_ALL, 3, NULL));
    OK(GrB_assign(C, mask, NULL, u, 0, ends, 2, NULL));
    assert_matrix_is(C, 3, 3, (const double[]){NAN, 1, 7, 1, 1, 1, 1, 1, 1});
    OK(GrB_assign(C, mask, GrB_MINUS_INT32, u, ends, 2, 1, GrB_DESC_R));
    assert_matrix_is(C, 3, 3, (const double[]){NAN, 1, 7, 1, NAN, 1, 1, -6, 1});
    OK(GrB_assign(C, NULL, NULL, u, ends, 2, 2, GrB_DESC_RC));
    OK(GrB_assign(C, NULL, NULL, mask, 2, GrB_ALL, 3, GrB_DESC_C));
    FAILS(GrB_assign(C, NULL, NULL, u, 3, ends, 2, NULL), GrB_INVALID_INDEX, "no row 3");
    FAILS(GrB_assign(C, u, NULL, u, 0, ends, 2, NULL), GrB_DIMENSION_MISMATCH, "the mask");
    assert_matrix_is(C, 3, 3, (const double[]){NAN, 1, NAN, 1, NAN, NAN, 1, -6, NAN});
    GrB_free(&C);
    GrB_free(&mask);
    GrB_free(&u);
}

TEST(a_listed_mask_bounds_the_cost_of_assigning_everywhere) {
    GrB_Matrix C;
    GrB_Matrix mask;
    GrB_Index count;
    int32_t value;
    OK(GrB_Matrix_new(&C, GrB_INT32, GrB_INDEX_MAX + 1, GrB_INDEX_MAX + 1));
    OK(GrB_Matrix_dup(&mask, C));
    OK(GrB_Matrix_setElement(C, 1, 5, 5));
    OK(GrB_Matrix_setElement(mask, 1, GrB_INDEX_MAX, 3));
    OK(GrB_Matrix_setElement(mask, 0, 5, 5));
    OK(GrB_assign(C, mask, NULL, 9, GrB_ALL, 0, GrB_ALL, 0, NULL));
    FAILS(GrB_assign(C, NULL, NULL, 9, GrB_ALL, 0, GrB_ALL, 0, NULL), GrB_OUT_OF_MEMORY, "give a mask");
    OK(GrB_Matrix_nvals(&count, C));
    OK(GrB_reduce(&value, NULL, GrB_PLUS_MONOID_INT32, C, NULL));
    assert_true(count == 2 && value == 10);
    GrB_free(&mask);
    GrB_free(&C);
}

TEST(diag_and_resize_move_entries) {
    GrB_Vector v = vector_of(INT32, VALUES(1, 2));
    GrB_Matrix above;
    GrB_Matrix below;
    OK(GrB_Matrix_diag(&above, v, 1));
    OK(GrB_Matrix_diag(&below, v, -1));
    assert_matrix_is(above, 3, 3, (const double[]){NAN, 1, NAN, NAN, NAN, 2, NAN, NAN, NAN});
    OK(GrB_Matrix_resize(below, GrB_INDEX_MAX + 1, 1));
    OK(GrB_Matrix_resize(below, 3, 2));
    assert_matrix_is(below, 3, 2, (const double[]){NAN, NAN, 1, NAN, NAN, NAN});
    OK(GrB_Vector_resize(v, 3));
    assert_vector_is(v, VALUES(1, 2, NAN));
    FAILS(GrB_Vector_resize(v, GrB_INDEX_MAX + 2), GrB_INVALID_VALUE, "2^60");
    GrB_free(&above);
    FAILS(GrB_Matrix_diag(&above, v, INT64_MIN), GrB_INVALID_VALUE, "2^60");
    GrB_free(&below);
    GrB_free(&v);
}

RUN_TESTS(T(assignments_match_the_model), T(rows_and_columns_match_the_model),
          T(the_mask_of_a_line_covers_that_line_alone), T(a_listed_mask_bounds_the_cost_of_assigning_everywhere),
          T(diag_and_resize_move_entries))
