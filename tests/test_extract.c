/* extract, gather, and tuples as vectors. */
#include "support/indices.h"
#include "support/property.h"

#include <math.h>

typedef enum { FROM_VECTOR, FROM_MATRIX, FROM_COLUMN, GATHER, VARIANTS } Variant;

static const char *variant_name(size_t variant) {
    return (const char *[]){"extract from a vector", "extract from a matrix", "extract a column", "gather"}[variant];
}

static void copy_entry(Dense *to, size_t position, const Dense *from, size_t row, size_t col) {
    if (from->present[row * from->ncols + col]) dense_set(to, position, from->values[row * from->ncols + col]);
}

static const char *check_extract(const Case *c) {
    const Operand *input = &c->operands[LEFT];
    const Dense *A = &input->dense;
    Dense result = dense_new(A->type, c->operands[OUTPUT].dense.nrows, c->operands[OUTPUT].dense.ncols);
    Random random = {c->seed};
    const bool is_column = c->variant == FROM_COLUMN;
    Indices rows = random_indices(&random, is_column ? result.ncols : result.nrows, A->nrows, input->placement);
    Indices cols = random_indices(&random, is_column ? 1 : result.ncols, A->ncols, input->placement);
    for (size_t p = 0; p < dense_size(&result); p++)
        copy_entry(&result, p, A, rows.positions[is_column ? p : p / result.ncols],
                   cols.positions[is_column ? 0 : p % result.ncols]);
    Call call = call_open(c, input->placement.transposed, false);
    const Object *o = call.objects;
    const GrB_Info info =
        c->variant == FROM_VECTOR ? GrB_extract(o[OUTPUT].vector, o[MASK].vector, call.accum, o[LEFT].vector,
                                                cols.items, cols.count, call.desc)
        : is_column ? GrB_extract(o[OUTPUT].vector, o[MASK].vector, call.accum, o[LEFT].matrix, rows.items, rows.count,
                                  placed_index(input->placement, cols.positions[0], A->ncols), call.desc)
                    : GrB_extract(o[OUTPUT].matrix, o[MASK].matrix, call.accum, o[LEFT].matrix, rows.items, rows.count,
                                  cols.items, cols.count, call.desc);
    indices_free(&rows);
    indices_free(&cols);
    return call_close(c, &call, info, &result);
}

static const char *check_gather(Case *c) {
    const Operand *input = &c->operands[LEFT];
    Dense *index = &c->operands[RIGHT].dense;
    Dense result = dense_new(input->dense.type, 1, index->ncols);
    Random random = {c->seed};
    *index = dense_copy(index);
    for (size_t p = 0; p < index->ncols; p++) {
        const size_t position = c->operands[RIGHT].placement.iso ? 0 : random_below(&random, input->dense.ncols);
        index->values[p] = placed_index(input->placement, position, input->dense.ncols);
        if (index->present[p]) copy_entry(&result, p, &input->dense, 0, position);
    }
    Call call = call_open(c, false, false);
    const Object *o = call.objects;
    const GrB_Info info =
        clgb_Vector_gather(o[OUTPUT].vector, o[MASK].vector, call.accum, o[LEFT].vector, o[RIGHT].vector, call.desc);
    const char *problem = call_close(c, &call, info, &result);
    dense_free(index);
    return problem;
}

/* Only the input can be huge. One with an empty side gets a line, so that there is an index to draw. */
static const char *check(const Case *original) {
    Case c = *original;
    Dense *input = &c.operands[LEFT].dense;
    c.operands[OUTPUT].placement.huge = c.operands[MASK].placement.huge = c.operands[RIGHT].placement.huge = false;
    *input = dense_size(input) ? dense_copy(input)
                               : dense_new(input->type, input->nrows + !input->nrows, input->ncols + !input->ncols);
    const char *problem = c.variant == GATHER ? check_gather(&c) : check_extract(&c);
    dense_free(input);
    return problem;
}

static bool choose(Random *random, bool few_variants, Case *c) {
    (void)few_variants;
    c->variant = random_below(random, VARIANTS);
    c->operands[OUTPUT].form =
        (Form){c->variant == FROM_MATRIX ? AXIS_M : NO_AXIS, c->variant == FROM_COLUMN ? AXIS_M : AXIS_N, INT32};
    c->operands[LEFT].form =
        (Form){c->variant == FROM_MATRIX || c->variant == FROM_COLUMN ? AXIS_K : NO_AXIS, AXIS_L, INT32};
    c->operands[RIGHT].form = (Form){NO_AXIS, AXIS_N, INT64};
    c->rule.accum = (Op){MINUS, INT32};
    return true;
}

TEST(extracts_match_the_model) { check_property(&(Property){2000, choose, check, variant_name}); }

TEST(a_stray_index_is_named_and_changes_nothing) {
    GrB_Vector u = vector_of(INT32, VALUES(10, 20, 30));
    GrB_Vector w = vector_of(INT32, VALUES(1, 2));
    FAILS(GrB_extract(w, NULL, NULL, u, ((GrB_Index[]){0, 3}), 2, NULL), GrB_INDEX_OUT_OF_BOUNDS, "item 1", "is 3");
    FAILS(GrB_extract(w, NULL, NULL, u, ((GrB_Index[]){2, 3}), GxB_RANGE, NULL), GrB_INDEX_OUT_OF_BOUNDS, "is 3");
    FAILS(GrB_extract(w, NULL, NULL, u, ((GrB_Index[]){1, UINT64_MAX, UINT64_MAX - 1}), GxB_STRIDE, NULL),
          GrB_INDEX_OUT_OF_BOUNDS, "item 1");
    FAILS(GrB_extract(w, NULL, NULL, u, GrB_ALL, 2, NULL), GrB_DIMENSION_MISMATCH, "the output");
    FAILS(GrB_extract(w, NULL, NULL, u, NULL, 2, NULL), GrB_NULL_POINTER, "the indices");
    const double strays[] = {3, -1, 0x1p32};
    for (size_t i = 0; i < COUNT(strays); i++) {
        GrB_Vector index = vector_of(INT64, VALUES(0, strays[i]));
        FAILS(clgb_Vector_gather(w, NULL, NULL, u, index, NULL), GrB_INDEX_OUT_OF_BOUNDS, "size 3");
        GrB_free(&index);
    }
    GrB_Vector fractions = vector_of(FP32, VALUES(0, 1));
    FAILS(clgb_Vector_gather(w, NULL, NULL, u, fractions, NULL), GrB_DOMAIN_MISMATCH, "integer type");
    assert_vector_is(w, VALUES(1, 2));
    GrB_free(&fractions);
    GrB_free(&u);
    GrB_free(&w);
}

TEST(a_huge_range_costs_only_its_entries) {
    const GrB_Index odd[] = {GrB_INDEX_MAX, 1, 2};
    GrB_Matrix A;
    GrB_Matrix C;
    GrB_Index count;
    int32_t value;
    OK(GrB_Matrix_new(&A, GrB_INT32, GrB_INDEX_MAX + 1, GrB_INDEX_MAX + 1));
    OK(GrB_Matrix_new(&C, GrB_INT32, 1ULL << 59, 1ULL << 59));
    OK(GrB_Matrix_build(A, ((GrB_Index[]){1, 2, GrB_INDEX_MAX}), ((GrB_Index[]){GrB_INDEX_MAX, 1, 3}),
                        ((int32_t[]){5, 6, 7}), 3, NULL));
    OK(GrB_extract(C, NULL, NULL, A, odd, GxB_BACKWARDS, odd, GxB_BACKWARDS, NULL));
    OK(GrB_Matrix_nvals(&count, C));
    assert_int_equal(count, 2);
    OK(GrB_Matrix_extractElement(&value, C, (1ULL << 59) - 1, 0));
    assert_int_equal(value, 5);
    OK(GrB_Matrix_extractElement(&value, C, 0, (1ULL << 59) - 2));
    assert_int_equal(value, 7);
    GrB_free(&A);
    GrB_free(&C);
}

TEST(vectors_build_as_arrays_do) {
    const clgb_Format formats[] = {CLGB_SPARSE, CLGB_DENSE};
    for (size_t trial = 0; trial < 4 * context_count(); trial++) {
        use_context(trial / 4);
        GrB_Vector rows = vector_of(UINT8, VALUES(1, 0, 1, NAN, 1, 0));
        GrB_Vector cols = vector_of(INT64, VALUES(2, 1, 2, 0, 2, 0));
        GrB_Vector values = vector_of(INT32, VALUES(50, 7, 8, 9, 3, NAN));
        GrB_Vector w = vector_of(INT32, VALUES(NAN, NAN, NAN));
        GrB_Vector too_short = vector_of(INT32, VALUES(NAN, NAN));
        GrB_Matrix C;
        OK(clgb_Vector_set_format(rows, formats[trial % 2]));
        OK(clgb_Vector_set_format(values, formats[trial / 2 % 2]));
        OK(GrB_Matrix_new(&C, GrB_INT32, 2, 3));
        FAILS(clgb_Matrix_build_from(C, rows, cols, values, NULL), GrB_INVALID_VALUE, "repeat");
        FAILS(clgb_Matrix_build_from(C, rows, w, values, NULL), GrB_DIMENSION_MISMATCH, "size 3");
        FAILS(clgb_Vector_build_from(too_short, cols, values, GrB_MIN_INT32), GrB_INDEX_OUT_OF_BOUNDS, "outside");
        OK(clgb_Matrix_build_from(C, rows, cols, values, GrB_MINUS_INT32));
        assert_matrix_is(C, 2, 3, (const double[]){NAN, 7, NAN, NAN, NAN, 39});
        OK(clgb_Vector_build_from(w, cols, values, GrB_MIN_INT32));
        assert_vector_is(w, VALUES(9, 7, 3));
        FAILS(clgb_Vector_build_from(w, cols, values, GrB_MIN_INT32), GrB_OUTPUT_NOT_EMPTY, "3 entries");
        GrB_Vector *const all[] = {&rows, &cols, &values, &w, &too_short};
        for (size_t i = 0; i < COUNT(all); i++) GrB_free(all[i]);

        OK(clgb_Matrix_to_vectors(&rows, &cols, &values, C));
        assert_vector_is(rows, VALUES(0, 1));
        assert_vector_is(cols, VALUES(1, 2));
        assert_vector_is(values, VALUES(7, 39));
        for (size_t i = 0; i < COUNT(all); i++) GrB_free(all[i]);
        GrB_free(&C);
    }
}

RUN_TESTS(T(extracts_match_the_model), T(a_stray_index_is_named_and_changes_nothing),
          T(a_huge_range_costs_only_its_entries), T(vectors_build_as_arrays_do))
