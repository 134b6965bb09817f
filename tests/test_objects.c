/* The methods of vectors, matrices, scalars and descriptors, and transpose. */
#include "support/property.h"

#include <math.h>
#include <stdlib.h>

static const char *type_pair_name(size_t variant) { return variant ? "FP64 into INT16" : "INT32"; }

static bool choose_shape(Random *random, bool few_variants, Axis rows, Case *c) {
    c->variant = !few_variants && one_in(random, 2);
    c->operands[OUTPUT].form = (Form){rows, AXIS_N, c->variant ? INT16 : INT32};
    c->operands[LEFT].form = c->operands[RIGHT].form = (Form){rows, AXIS_N, c->variant ? FP64 : INT32};
    c->rule.accum = (Op){MINUS, INT32};
    return true;
}

static bool choose_matrix(Random *random, bool few_variants, Case *c) {
    return choose_shape(random, few_variants, AXIS_M, c);
}

static bool choose_either(Random *random, bool few_variants, Case *c) {
    return choose_shape(random, few_variants, one_in(random, 2) ? AXIS_M : NO_AXIS, c);
}

static const char *check_transpose(const Case *c) {
    Dense result = dense_copy(&c->operands[LEFT].dense);
    Call call = call_open(c, !c->operands[LEFT].placement.transposed, false);
    const Object *o = call.objects;
    return call_close(c, &call, GrB_transpose(o[OUTPUT].matrix, o[MASK].matrix, call.accum, o[LEFT].matrix, call.desc),
                      &result);
}

TEST(transpose_matches_the_model) { check_property(&(Property){500, choose_matrix, check_transpose, type_pair_name}); }

static GrB_Index row_of(const Operand *operand, size_t p) {
    return placed_index(operand->placement, p / operand->dense.ncols, operand->dense.nrows);
}

static GrB_Index col_of(const Operand *operand, size_t p) {
    return placed_index(operand->placement, p % operand->dense.ncols, operand->dense.ncols);
}

/* The tuples are the left entries, the right ones, and the left ones again, shuffled or not. Minus shows their order.
 */
static const char *check_build(const Case *c) {
    const Operand *output = &c->operands[OUTPUT];
    const Type type = c->operands[LEFT].dense.type;
    const size_t size = dense_size(&output->dense);
    const Op dup = {MINUS, INT32};
    Random random = {c->seed};
    const bool shuffled = !one_in(&random, 4);
    size_t *picks = allocate(3 * size, sizeof *picks);
    size_t count = 0;
    for (size_t pick = 0; pick < 3 * size; pick++) {
        if (!c->operands[LEFT + pick % 3 % 2].dense.present[pick / 3]) continue;
        const size_t place = shuffled ? random_below(&random, count + 1) : count;
        picks[count++] = picks[place];
        picks[place] = pick;
    }
    GrB_Index *rows = allocate(count, sizeof *rows);
    GrB_Index *cols = allocate(count, sizeof *cols);
    void *values = allocate(count, size_of(type));
    Dense expected = dense_new(output->dense.type, output->dense.nrows, output->dense.ncols);
    for (size_t k = 0; k < count; k++) {
        const size_t p = picks[k] / 3;
        const Number value = c->operands[LEFT + picks[k] % 3 % 2].dense.values[p];
        rows[k] = row_of(output, p);
        cols[k] = col_of(output, p);
        store_number(type, values, k, value);
        const Number operand = model_cast(dup.type, type, value);
        dense_set(&expected, p, expected.present[p] ? model_apply(dup, expected.values[p], operand) : operand);
    }
    Object object = object_new(&expected, output->placement);
    const char *problem = object_build(object, type, rows, cols, values, count, library_op(dup)) != GrB_SUCCESS
                              ? clgb_last_error()
                              : difference(object, &expected, output->placement);
    object_free(&object);
    dense_free(&expected);
    free(picks);
    free(rows);
    free(cols);
    free(values);
    return problem;
}

TEST(build_folds_repeats_in_input_order) {
    check_property(&(Property){400, choose_either, check_build, type_pair_name});
}

static const char *edit_once(Random *random, const Case *c, Object object, Dense *model) {
    const Operand *output = &c->operands[OUTPUT];
    const Type type = c->operands[LEFT].dense.type;
    const size_t p = random_below(random, dense_size(model));
    const GrB_Index row = row_of(output, p);
    const GrB_Index col = col_of(output, p);
    const uint64_t action = random_below(random, 100);
    Number value = model_cast(type, FP64, (Number)random_below(random, 100) / 4 - 9);
    if (action < 35) {
        OK(object_set(object, type, value, row, col));
        dense_set(model, p, model_cast(model->type, type, value));
    } else if (action < 55) {
        OK(object.vector ? GrB_Vector_removeElement(object.vector, col)
                         : GrB_Matrix_removeElement(object.matrix, row, col));
        model->present[p] = false;
    } else if (action < 98) {
        const GrB_Info info = object_get(object, type, &value, row, col);
        if (info != (model->present[p] ? GrB_SUCCESS : GrB_NO_VALUE)) return "extractElement is wrong about presence";
        if (model->present[p] && value != model->values[p]) return "extractElement gives the wrong value";
    } else {
        OK(object.vector ? GrB_wait(object.vector, GrB_COMPLETE) : GrB_wait(object.matrix, GrB_MATERIALIZE));
    }
    return NULL;
}

static const char *check_edits(const Case *c) {
    const Operand *output = &c->operands[OUTPUT];
    Random random = {c->seed};
    Dense model = dense_copy(&output->dense);
    Object object = object_from(&model, output->placement);
    Object copy = {0};
    OK(object.vector ? GrB_Vector_dup(&copy.vector, object.vector) : GrB_Matrix_dup(&copy.matrix, object.matrix));
    const char *problem = NULL;
    for (size_t step = 0; step < 150 && dense_size(&model) > 0 && !problem; step++)
        problem = edit_once(&random, c, object, &model);
    if (!problem) problem = difference(object, &model, output->placement);
    if (!problem && difference(copy, &output->dense, output->placement)) problem = "the copy has changed too";
    object_free(&object);
    object_free(&copy);
    dense_free(&model);
    return problem;
}

TEST(element_edits_match_the_model) { check_property(&(Property){400, choose_either, check_edits, type_pair_name}); }

static const char *check_formats(const Case *c) {
    const Operand *operand = &c->operands[LEFT];
    const bool is_vector = operand->placement.is_vector;
    const clgb_Format formats[] = {is_vector ? CLGB_SPARSE : CLGB_COO, CLGB_AUTO, is_vector ? CLGB_DENSE : CLGB_CSR};
    Random random = {c->seed};
    Object o = object_from(&operand->dense, operand->placement);
    const char *problem = NULL;
    for (int step = 0; step < 4 && !problem; step++) {
        const clgb_Format format = formats[random_below(&random, operand->placement.huge ? 2 : 3)];
        clgb_Format now;
        OK(is_vector ? clgb_Vector_set_format(o.vector, format) : clgb_Matrix_set_format(o.matrix, format));
        OK(is_vector ? clgb_Vector_get_format(&now, o.vector) : clgb_Matrix_get_format(&now, o.matrix));
        problem = format != CLGB_AUTO && now != format ? "the format was not taken"
                                                       : difference(o, &operand->dense, operand->placement);
    }
    object_free(&o);
    return problem;
}

TEST(changing_format_keeps_the_entries) {
    check_property(&(Property){300, choose_either, check_formats, type_pair_name});
}

static clgb_Format format_of(GrB_Vector v) {
    clgb_Format format;
    OK(clgb_Vector_get_format(&format, v));
    return format;
}

TEST(a_vector_follows_its_density_unless_pinned) {
    GrB_Vector v;
    GrB_Index count;
    OK(GrB_Vector_new(&v, GrB_INT32, 1000));
    OK(GrB_Vector_setElement(v, 1, 0));
    assert_int_equal(format_of(v), CLGB_SPARSE);
    for (GrB_Index i = 0; i < 500; i++) OK(GrB_Vector_setElement(v, 1, i));
    assert_int_equal(format_of(v), CLGB_DENSE);
    for (GrB_Index i = 3; i < 500; i++) OK(GrB_Vector_removeElement(v, i));
    OK(GrB_Vector_nvals(&count, v));
    assert_int_equal(count, 3);
    assert_int_equal(format_of(v), CLGB_SPARSE);
    OK(clgb_Vector_set_format(v, CLGB_DENSE));
    OK(GrB_Vector_clear(v));
    OK(GrB_Vector_nvals(&count, v));
    assert_int_equal(count, 0);
    assert_int_equal(format_of(v), CLGB_DENSE);
    FAILS(clgb_Vector_set_format(v, CLGB_CSR), GrB_INVALID_VALUE, "CLGB_SPARSE");
    GrB_free(&v);
}

TEST(element_loops_stay_off_the_device) {
    enum { SIZE = 50000 };
    GrB_Vector v;
    OK(GrB_Vector_new(&v, GrB_INT64, SIZE));
    const clgb_Counters before = counters();
    for (int64_t i = 0; i < SIZE; i++) OK(GrB_Vector_setElement(v, 3 * i, (GrB_Index)i));
    assert_int_equal(counters().launches, before.launches);
    OK(GrB_wait(v, GrB_MATERIALIZE));
    for (int64_t i = 0, value; i < SIZE; i++) {
        OK(GrB_Vector_extractElement(&value, v, (GrB_Index)i));
        assert_int_equal(value, 3 * i);
    }
    assert_in_range(counters().reads - before.reads, 1, SIZE / 1000);
    GrB_free(&v);
}

TEST(bad_calls_name_the_cause_and_change_nothing) {
    GrB_Matrix A;
    GrB_Index rows[] = {0, 1, 1};
    GrB_Index cols[] = {0, 2, 2};
    double values[] = {1, 2, 3};
    GrB_Index room = 1;
    FAILS(GrB_Matrix_new(&A, GrB_FP64, GrB_INDEX_MAX + 2, 1), GrB_INVALID_VALUE, "2^60");
    FAILS(GrB_Matrix_new(&A, NULL, 1, 1), GrB_NULL_POINTER, "the type");
    OK(GrB_Matrix_new(&A, GrB_FP64, 2, 3));
    FAILS(GrB_Matrix_build(A, rows, cols, values, 3, NULL), GrB_INVALID_VALUE, "repeat", "dup");
    FAILS(GrB_Matrix_build(A, cols, rows, values, 3, NULL), GrB_INDEX_OUT_OF_BOUNDS, "tuple 1 is at (2, 1)", "2 x 3");
    FAILS(GrB_Matrix_build(A, rows, ((GrB_Index[]){1ULL << 32}), values, 1, NULL), GrB_INDEX_OUT_OF_BOUNDS, "tuple 0");
    OK(GrB_Matrix_build(A, rows, cols, values, 2, NULL));
    FAILS(GrB_Matrix_build(A, rows, cols, values, 1, NULL), GrB_OUTPUT_NOT_EMPTY, "2 entries");
    FAILS(GrB_Matrix_setElement(A, 1.0, 2, 0), GrB_INVALID_INDEX, "(2, 0)", "2 x 3");
    FAILS(GrB_Matrix_removeElement(A, 0, 3), GrB_INVALID_INDEX, "(0, 3)");
    FAILS(GrB_Matrix_setElement_UDT(A, values, 0, 0), GrB_DOMAIN_MISMATCH, "user-defined");
    FAILS(GrB_Matrix_extractTuples(rows, cols, values, &room, A), GrB_INSUFFICIENT_SPACE, "2 entries", "room for 1");
    FAILS(GrB_transpose(A, NULL, NULL, A, NULL), GrB_DIMENSION_MISMATCH, "is 2 x 3", "must be 3 x 2");
    FAILS(GrB_eWiseAdd(A, NULL, NULL, GrB_PLUS_FP64, A, A, GrB_DESC_T1), GrB_DIMENSION_MISMATCH, "second input",
          "transposed");
    FAILS(GrB_Descriptor_set(GrB_DESC_R, GrB_MASK, GrB_COMP), GrB_INVALID_VALUE, "predefined");
    assert_matrix_is(A, 2, 3, (const double[]){1, NAN, NAN, NAN, NAN, 2});
    OK(GrB_free(&A));
    assert_null(A);
}

TEST(a_format_that_cannot_fit_is_refused) {
    GrB_Matrix A;
    float value;
    OK(GrB_Matrix_new(&A, GrB_FP32, GrB_INDEX_MAX + 1, GrB_INDEX_MAX + 1));
    OK(GrB_Matrix_setElement(A, 2.5F, GrB_INDEX_MAX, 7));
    FAILS(clgb_Matrix_set_format(A, CLGB_CSR), GrB_OUT_OF_MEMORY, "limit", "one buffer");
    OK(GrB_transpose(A, NULL, NULL, A, NULL));
    OK(GrB_Matrix_extractElement(&value, A, 7, GrB_INDEX_MAX));
    assert_true(value == 2.5F);
    GrB_free(&A);
}

TEST(scalars_hold_one_value_or_none) {
    GrB_Scalar s = library_scalar(FP64, 2.75);
    GrB_Scalar copy;
    GrB_Vector v = vector_of(INT32, VALUES(5, NAN, 7));
    GrB_Index count;
    int32_t value;
    OK(GrB_Scalar_dup(&copy, s));
    OK(GrB_Vector_setElement(v, s, 1));
    OK(GrB_Scalar_clear(s));
    OK(GrB_wait(s, GrB_MATERIALIZE));
    OK(GrB_Vector_setElement(v, s, 0));
    assert_vector_is(v, VALUES(NAN, 2, 7));
    FAILS(GxB_eWiseUnion(v, NULL, NULL, GrB_PLUS_INT32, v, copy, v, s, NULL), GrB_EMPTY_OBJECT, "beta");
    assert_int_equal(GrB_Scalar_extractElement(&value, s), GrB_NO_VALUE);
    OK(GrB_Vector_extractElement(s, v, 2));
    OK(GrB_Scalar_extractElement(&value, s));
    assert_int_equal(value, 7);
    OK(GrB_Vector_extractElement(copy, v, 0));
    OK(GrB_Scalar_nvals(&count, copy));
    assert_int_equal(count, 0);
    GrB_free(&s);
    GrB_free(&copy);
    GrB_free(&v);
}

/* Each predefined descriptor must do what its letters say. */
TEST(predefined_descriptors_match_their_names) {
#define FAMILY(NAME) GrB_DESC_##NAME##T0, GrB_DESC_##NAME##T1, GrB_DESC_##NAME##T0T1
    const GrB_Descriptor predefined[] = {NULL,        FAMILY(),   GrB_DESC_C,   FAMILY(C),  GrB_DESC_S,  FAMILY(S),
                                         GrB_DESC_SC, FAMILY(SC), GrB_DESC_R,   FAMILY(R),  GrB_DESC_RC, FAMILY(RC),
                                         GrB_DESC_RS, FAMILY(RS), GrB_DESC_RSC, FAMILY(RSC)};
    Random random = {7};
    for (size_t bits = 0; bits < COUNT(predefined); bits++) {
        Case c = {.rule = {true, bits & 8, bits & 4, bits & 16, {NO_OP, BOOL}}};
        for (int role = 0; role < ROLES; role++) {
            Dense *dense = &c.operands[role].dense;
            *dense = dense_new(INT32, 6, 6);
            for (size_t p = 0; p < 36; p++)
                if (role != MASK || p % 3) dense_set(dense, p, (Number)random_below(&random, role == MASK ? 2 : 1000));
        }
        c.operands[LEFT].placement.transposed = bits & 1;
        c.operands[RIGHT].placement.transposed = bits & 2;
        Dense result = dense_copy(&c.operands[LEFT].dense);
        for (size_t p = 0; p < 36; p++) result.values[p] -= c.operands[RIGHT].dense.values[p];
        Call call = call_open(&c, false, false);
        const Object *o = call.objects;
        const GrB_Info info = GrB_eWiseAdd(o[OUTPUT].matrix, o[MASK].matrix, NULL, GrB_MINUS_INT32, o[LEFT].matrix,
                                           o[RIGHT].matrix, predefined[bits]);
        if (call_close(&c, &call, info, &result)) fail_msg("descriptor %zu", bits);
        case_free(&c);
    }
}

RUN_TESTS(T(transpose_matches_the_model), T(build_folds_repeats_in_input_order), T(element_edits_match_the_model),
          T(changing_format_keeps_the_entries), T(a_vector_follows_its_density_unless_pinned),
          T(element_loops_stay_off_the_device), T(bad_calls_name_the_cause_and_change_nothing),
          T(a_format_that_cannot_fit_is_refused), T(scalars_hold_one_value_or_none),
          T(predefined_descriptors_match_their_names))
