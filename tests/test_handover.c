/* Arrays that change hands, containers, iterators, and the serialised form with names. */
#include "support/bridge.h"
#include "support/harness.h"
#include "support/tuples.h"

#define COPY(Type, ...)                                                                                                \
    memcpy(allocate(1, sizeof(Type[]){__VA_ARGS__}), (Type[]){__VA_ARGS__}, sizeof(Type[]){__VA_ARGS__})
#define ASSERT_ARRAY(Type, array, ...)                                                                                 \
    assert_memory_equal(array, ((Type[]){__VA_ARGS__}), sizeof((Type[]){__VA_ARGS__}))

static const double example[] = {NAN, 1, NAN, 2, NAN, NAN, NAN, NAN, 3, 4, NAN, NAN};

static GrB_Matrix example_matrix(void) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_INT32, 3, 4));
    for (GrB_Index p = 0; p < COUNT(example); p++)
        if (!isnan(example[p])) OK(GrB_Matrix_setElement(A, (int32_t)example[p], p / 4, p % 4));
    return A;
}

static GrB_Index nvals_of(GrB_Matrix A) {
    GrB_Index count;
    OK(GrB_Matrix_nvals(&count, A));
    return count;
}

TEST(each_format_has_the_arrays_that_it_should) {
    GrB_Matrix A = example_matrix();
    GrB_Index *offsets, *lines, *indices;
    int8_t *present;
    void *values;
    GrB_Index size[4], count;
    OK(GxB_Matrix_unpack_CSC(A, &offsets, &indices, &values, &size[0], &size[1], &size[2], NULL, NULL, NULL));
    ASSERT_ARRAY(GrB_Index, offsets, 0, 1, 3, 3, 4);
    ASSERT_ARRAY(GrB_Index, indices, 2, 0, 2, 0);
    ASSERT_ARRAY(int32_t, values, 3, 1, 4, 2);
    assert_int_equal(nvals_of(A), 0);
    OK(GxB_Matrix_pack_CSC(A, &offsets, &indices, &values, size[0], size[1], size[2], false, false, NULL));
    assert_true(!offsets && !indices && !values);
    OK(GxB_Matrix_unpack_HyperCSR(A, &offsets, &lines, &indices, &values, &size[0], &size[1], &size[2], &size[3], NULL,
                                  &count, NULL, NULL));
    assert_int_equal(count, 2);
    ASSERT_ARRAY(GrB_Index, offsets, 0, 2, 4);
    ASSERT_ARRAY(GrB_Index, lines, 0, 2);
    OK(GxB_Matrix_pack_HyperCSR(A, &offsets, &lines, &indices, &values, size[0], size[1], size[2], size[3], false,
                                count, false, NULL));
    FAILS(GxB_Matrix_unpack_FullR(A, &values, &size[0], NULL, NULL), GrB_INVALID_VALUE, "only 4 positions");
    OK(GxB_Matrix_unpack_BitmapC(A, &present, &values, &size[0], &size[1], NULL, &count, NULL));
    ASSERT_ARRAY(int8_t, present, 0, 0, 1, 1, 0, 1, 0, 0, 0, 1, 0, 0);
    assert_int_equal(((int32_t *)values)[9], 2);
    OK(GxB_Matrix_pack_BitmapC(A, &present, &values, size[0], size[1], false, count, NULL));
    assert_matrix_is(A, 3, 4, example);
    GrB_free(&A);
}

/* Each round unpacks, changes the host's arrays, packs, and then perhaps changes the matrix. */
TEST(unchanged_arrays_come_back_without_a_read) {
    enum { NEW, UNCHANGED, SET, APPLIED, JUMBLED, ROUNDS };
    GrB_Matrix A = example_matrix();
    int32_t expected = 1;
    for (int before = NEW; before < ROUNDS; before++) {
        GrB_Index *offsets, *cols;
        int32_t *values;
        GrB_Index size[3];
        const uint64_t reads = counters().reads;
        OK(GxB_Matrix_unpack_CSR(A, &offsets, &cols, (void **)&values, &size[0], &size[1], &size[2], NULL, NULL, NULL));
        assert_int_equal(counters().reads == reads, before == UNCHANGED);
        assert_int_equal(nvals_of(A), 0);
        ASSERT_ARRAY(GrB_Index, cols, 1, 3, 0, 1);
        assert_int_equal(values[0], expected);
        expected += 10;
        const bool jumbles = before + 1 == JUMBLED;
        values[jumbles] = expected;
        cols[jumbles] = 1;
        cols[!jumbles] = 3;
        OK(GxB_Matrix_pack_CSR(A, &offsets, &cols, (void **)&values, size[0], size[1], size[2], false, jumbles, NULL));
        assert_true(!offsets && !cols && !values);
        if (before + 1 == SET) OK(GrB_Matrix_setElement(A, ++expected, 0, 1));
        if (before + 1 == APPLIED) OK(GrB_apply(A, NULL, NULL, GrB_AINV_INT32, A, NULL));
        if (before + 1 == APPLIED) expected = -expected;
    }
    GrB_free(&A);
}

TEST(packed_arrays_are_checked_and_may_be_jumbled) {
    GrB_Matrix A = example_matrix();
    GrB_Index *offsets = COPY(GrB_Index, 0, 3, 2, 4);
    GrB_Index *cols = COPY(GrB_Index, 3, 1, 1, 4);
    void *values = COPY(int32_t, 2, 1, 4, 3);
#define PACK(values_size) GxB_Matrix_pack_CSR(A, &offsets, &cols, &values, 32, 32, values_size, false, true, NULL)
    FAILS(PACK(15), GrB_INVALID_VALUE, "values has 3 items, and needs 4");
    FAILS(PACK(16), GrB_INVALID_VALUE, "never fall");
    offsets[1] = 2;
    FAILS(PACK(16), GrB_INDEX_OUT_OF_BOUNDS, "outside");
    cols[3] = 1;
    FAILS(PACK(16), GrB_INVALID_VALUE, "repeat");
    assert_matrix_is(A, 3, 4, example);
    cols[3] = 0;
    OK(GrB_Matrix_clear(A));
    OK(PACK(16));
    assert_matrix_is(A, 3, 4, example);
    GrB_free(&A);
}

/* In the second, only the last two offsets show that some row has two entries. */
TEST(offsets_that_count_up_do_not_cross_the_bus) {
    enum { N = 5000 };
    for (int counts_up = 1; counts_up >= 0; counts_up--) {
        Tuples expected = tuples_new(N, N);
        GrB_Index *offsets = allocate(N + 1, sizeof *offsets);
        GrB_Index *cols = allocate(N, sizeof *cols);
        void *value = COPY(int32_t, 7);
        GrB_Matrix A;
        clgb_Usage before;
        clgb_Usage after;
        for (GrB_Index k = 0; k < N; k++) {
            offsets[k + 1] = k + 1 + (!counts_up && k == N - 2);
            cols[k] = (k + 3) % N;
            tuples_add(&expected, k - (!counts_up && k == N - 1), cols[k], 7);
        }
        OK(GrB_Matrix_new(&A, GrB_INT32, N, N));
        OK(clgb_Context_usage(NULL, &before));
        OK(GxB_Matrix_pack_CSR(A, &offsets, &cols, &value, (N + 1) * sizeof *offsets, N * sizeof *cols, 4, true, false,
                               NULL));
        OK(clgb_Context_usage(NULL, &after));
        assert_int_equal(after.bytes_moved - before.bytes_moved < (uint64_t)2 * N * sizeof(uint32_t), counts_up);
        assert_matrix_has(A, &expected);
        GrB_free(&A);
        tuples_free(&expected);
    }
}

TEST(one_value_serves_all_entries_if_they_are_equal) {
    GrB_Vector v = vector_of(INT32, VALUES(NAN, 7, NAN, 7));
    GrB_Index *indices;
    void *values;
    GrB_Index size[2], count;
    bool iso;
    OK(GxB_Vector_unpack_CSC(v, &indices, &values, &size[0], &size[1], &iso, &count, NULL, NULL));
    assert_true(iso && count == 2 && size[1] == sizeof(int32_t));
    indices[1] = 0;
    OK(GxB_Vector_pack_CSC(v, &indices, &values, size[0], size[1], true, count, true, NULL));
    assert_vector_is(v, VALUES(7, 7, NAN, NAN));
    OK(GxB_Vector_unpack_CSC(v, &indices, &values, &size[0], &size[1], &iso, &count, NULL, NULL));
    OK(GxB_Vector_pack_CSC(v, &indices, &values, size[0], size[1], true, 1, false, NULL));
    OK(GxB_Vector_unpack_CSC(v, &indices, &values, &size[0], &size[1], &iso, &count, NULL, NULL));
    assert_true(count == 1 && size[0] == 2 * sizeof *indices); /* with the room that it came with */
    OK(GxB_Vector_pack_CSC(v, &indices, &values, size[0], size[1], true, count, false, NULL));
    OK(GrB_Vector_setElement(v, 8, 1));
    OK(GxB_Vector_iso(&iso, v));
    assert_false(iso);
    GrB_free(&v);
}

/* python-graphblas's scan takes such a result to have a value for each entry. */
TEST(a_result_whose_values_happen_to_be_equal_is_not_iso) {
    GrB_Vector v = vector_of(INT32, VALUES(NAN, 7, NAN, -7));
    bool iso;
    OK(GrB_apply(v, NULL, NULL, GrB_ABS_INT32, v, NULL));
    assert_vector_is(v, VALUES(NAN, 7, NAN, 7));
    OK(GxB_Vector_iso(&iso, v));
    assert_false(iso);
    OK(GrB_assign(v, v, NULL, 1, GrB_ALL, 4, GrB_DESC_S));
    OK(GxB_Vector_iso(&iso, v));
    assert_true(iso);
    GrB_free(&v);
}

static void pass_through_container(const Tuples *a, int32_t format, GxB_Format_Value orientation) {
    GrB_Matrix A = tuples_matrix(a);
    GrB_Matrix B;
    GxB_Container container;
    OK(GrB_Matrix_new(&B, GrB_BOOL, 1, 1));
    OK(GxB_Container_new(&container));
    OK(GxB_set(A, GxB_SPARSITY_CONTROL, format));
    OK(GxB_set(A, GxB_FORMAT, orientation));
    OK(GxB_unload_Matrix_into_Container(A, container, NULL));
    assert_true(container->format == format && container->orientation == orientation && container->nvals == a->count);
    assert_int_equal(nvals_of(A), 0);
    OK(GxB_load_Matrix_from_Container(B, container, NULL));
    assert_matrix_has(B, a);
    assert_int_equal(nvals_of((GrB_Matrix)container->x), 0);
    GrB_free(&container);
    GrB_free(&A);
    GrB_free(&B);
}

TEST(a_container_holds_any_format) {
    Tuples sparse = generated_tuples("rmatdir-8");
    Tuples empty = tuples_new(5, 3);
    Tuples full = tuples_new(70, 90);
    for (GrB_Index p = 0; p < full.nrows * full.ncols; p++)
        tuples_add(&full, p / full.ncols, p % full.ncols, (int32_t)p);
    for (size_t context = 0; context < contexts_to_try(); context++) {
        use_context(context);
        for (GxB_Format_Value orientation = GxB_BY_ROW; orientation <= GxB_BY_COL; orientation++)
            for (int32_t format = GxB_HYPERSPARSE; format <= GxB_FULL; format *= 2) {
                pass_through_container(&full, format, orientation);
                if (format != GxB_FULL) pass_through_container(&sparse, format, orientation);
                if (format != GxB_FULL) pass_through_container(&empty, format, orientation);
            }
    }
    tuples_free(&sparse);
    tuples_free(&empty);
    tuples_free(&full);
}

static size_t arrays_out;

static void *counting_malloc(size_t size) {
    arrays_out++;
    return malloc(size);
}

static void counting_free(void *array) {
    arrays_out--;
    free(array);
}

TEST(arrays_come_from_the_programs_allocator) {
    OK(GrB_finalize());
    OK(GxB_init(GrB_NONBLOCKING, counting_malloc, NULL, NULL, counting_free));
    GrB_Vector v = vector_of(INT32, VALUES(1, NAN, 3));
    void *values;
    GrB_Type type;
    uint64_t count, size;
    int handling;
    FAILS(GxB_Vector_unload(v, &values, &type, &count, &size, &handling, NULL), GrB_INVALID_OBJECT, "not full");
    OK(GrB_Vector_setElement(v, 2, 1));
    OK(GxB_Vector_unload(v, &values, &type, &count, &size, &handling, NULL));
    assert_true(arrays_out == 1 && type == GrB_INT32 && count == 3);
    OK(GxB_Vector_load(v, &values, type, 2, size, GxB_IS_READONLY, NULL));
    assert_vector_is(v, VALUES(1, 2));
    OK(GxB_Vector_load(v, &values, type, count, size, handling, NULL));
    assert_true(arrays_out == 0 && !values);
    assert_vector_is(v, VALUES(1, 2, 3));
    GrB_free(&v);
    OK(GrB_finalize());
    OK(GrB_init(GrB_NONBLOCKING));
}

TEST(iterators_walk_rows_columns_and_entries) {
    GrB_Matrix A = example_matrix();
    GxB_Iterator it;
    GrB_Index row, col;
    OK(GxB_Iterator_new(&it));
    OK(GxB_set(A, GxB_SPARSITY_CONTROL, GxB_BITMAP));
    OK(GxB_Matrix_Iterator_attach(it, A, NULL));
    OK(GxB_Matrix_Iterator_seek(it, 4));
    assert_true(GxB_Matrix_Iterator_getpmax(it) == 12 && GxB_Matrix_Iterator_getp(it) == 8 &&
                GxB_Iterator_get_INT32(it) == 3);
    OK(GxB_rowIterator_attach(it, A, NULL));
    assert_int_equal(GxB_rowIterator_seekRow(it, 1), GrB_NO_VALUE);
    OK(GxB_rowIterator_nextRow(it));
    OK(GxB_rowIterator_nextCol(it));
    assert_true(GxB_rowIterator_getRowIndex(it) == 2 && GxB_rowIterator_getColIndex(it) == 1 &&
                GxB_Iterator_get_INT32(it) == 4);
    assert_int_equal(GxB_rowIterator_nextCol(it), GrB_NO_VALUE);
    assert_int_equal(GxB_rowIterator_nextRow(it), GxB_EXHAUSTED);
    OK(GxB_set(A, GxB_SPARSITY_CONTROL, GxB_SPARSE));
    OK(GrB_Matrix_setElement(A, 9, 2, 1));
    OK(GxB_Matrix_Iterator_attach(it, A, NULL));
    OK(GxB_Matrix_Iterator_seek(it, 3));
    GxB_Matrix_Iterator_getIndex(it, &row, &col);
    assert_true(row == 2 && col == 1 && GxB_Iterator_get_INT32(it) == 9);
    assert_int_equal(GxB_Matrix_Iterator_next(it), GxB_EXHAUSTED);
    OK(GrB_Matrix_resize(A, 3, GxB_INDEX_MAX));
    OK(GxB_colIterator_attach(it, A, NULL));
    assert_int_equal(GxB_colIterator_kount(it), 3);
    OK(GxB_colIterator_seekCol(it, 2));
    assert_true(GxB_colIterator_getColIndex(it) == 3 && GxB_colIterator_getRowIndex(it) == 0);
    GrB_Vector v = vector_of(INT32, VALUES(NAN, 5, NAN, 6));
    OK(GxB_Vector_Iterator_attach(it, v, NULL));
    OK(GxB_Vector_Iterator_seek(it, 0));
    OK(GxB_Vector_Iterator_next(it));
    assert_true(GxB_Vector_Iterator_getIndex(it) == 3 && GxB_Iterator_get_INT32(it) == 6);
    GrB_free(&it);
    GrB_free(&v);
    GrB_free(&A);
}

TEST(names_and_hints_follow_the_serialised_matrix) {
    GrB_Vector v = vector_of(INT32, VALUES(NAN, 5, 6));
    GrB_Matrix A;
    void *bytes;
    GrB_Index size;
    char text[GxB_MAX_NAME_LEN];
    int32_t control;
    OK(GrB_set(v, "votes", GrB_NAME));
    OK(GxB_set(v, GxB_SPARSITY_CONTROL, GxB_BITMAP));
    OK(GxB_Vector_serialize(&bytes, &size, v, NULL));
    GrB_free(&v);
    OK(GxB_deserialize_type_name(text, bytes, size));
    assert_string_equal(text, "int32_t");
    OK(GrB_get(bytes, text, GrB_EL_TYPE_STRING, size));
    assert_string_equal(text, "GrB_INT32");
    OK(GxB_Vector_deserialize(&v, NULL, bytes, size, NULL));
    assert_vector_is(v, VALUES(NAN, 5, 6));
    OK(GrB_get(v, text, GrB_NAME));
    assert_string_equal(text, "votes");
    OK(GxB_get(v, GxB_SPARSITY_CONTROL, &control));
    assert_int_equal(control, GxB_BITMAP);
    GrB_free(&v);
    OK(GrB_Matrix_deserialize(&A, NULL, bytes, size));
    assert_matrix_is(A, 3, 1, (double[]){NAN, 5, 6});
    FAILS(GxB_Vector_deserialize(&v, NULL, bytes, size - 1, NULL), GrB_INVALID_OBJECT, "damaged");
    ((char *)bytes)[size - 2]++;
    FAILS(GxB_Vector_deserialize(&v, NULL, bytes, size, NULL), GrB_INVALID_OBJECT, "damaged");
    OK(GrB_Matrix_serialize(bytes, &size, A));
    OK(GxB_Vector_deserialize(&v, NULL, bytes, size, NULL));
    assert_vector_is(v, VALUES(NAN, 5, 6));
    free(bytes);
    GrB_free(&v);
    GrB_free(&A);
}

/* Indices cross the bus in 32 bits, in which the last of these would be a 1. The arrays are long enough for several
 * threads, and the result starts off a multiple of 16 bytes. */
TEST(an_index_that_needs_over_32_bits_is_still_out_of_bounds) {
    enum { N = 300001 };
    GrB_Index *indices = allocate(N, sizeof *indices);
    GrB_Index *listed = allocate(N + 1, sizeof *listed);
    bool *value = allocate(1, sizeof *value);
    GrB_Vector v;
    GrB_Vector w;
    GrB_Scalar one;
    GrB_Index count = N;
    OK(GrB_Scalar_new(&one, GrB_BOOL));
    OK(GrB_Scalar_setElement(one, (bool)true));
    OK(GrB_Vector_new(&v, GrB_BOOL, 10 * N));
    OK(GrB_Vector_new(&w, GrB_BOOL, N));
    for (GrB_Index k = 0; k < N; k++) indices[k] = 10 * k;
    indices[N - 1] = (1ULL << 32) + 1;
    FAILS(GxB_Vector_build_Scalar(v, indices, one, N), GrB_INDEX_OUT_OF_BOUNDS, "4294967297");
    FAILS(GrB_extract(w, NULL, NULL, v, indices, N, NULL), GrB_INDEX_OUT_OF_BOUNDS, "4294967297");
    FAILS(GxB_Vector_pack_CSC(v, &indices, (void **)&value, N * sizeof *indices, 1, true, N, true, NULL),
          GrB_INDEX_OUT_OF_BOUNDS, "outside");
    indices[N - 1] = 10 * N - 1;
    OK(GxB_Vector_build_Scalar(v, indices, one, N));
    OK(GrB_Vector_extractTuples_BOOL(listed + 1, NULL, &count, v));
    assert_memory_equal(listed + 1, indices, N * sizeof *indices);
    OK(GrB_extract(w, NULL, NULL, v, indices, N, NULL));
    OK(GrB_Vector_nvals(&count, w));
    assert_int_equal(count, N);
    GrB_free(&one);
    GrB_free(&w);
    GrB_free(&v);
    free(value);
    free(listed);
    free(indices);
}

/* A pack keeps the arrays themselves, and an import only the transpose. */
TEST(a_matrix_packed_by_columns_is_unpacked_without_a_sort) {
    GrB_Matrix A;
    GrB_Index *offsets;
    GrB_Index *rows;
    void *values;
    GrB_Index sizes[3];
    GrB_Index checksums[3] = {0};
    OK(clgb_Matrix_generate(&A, GrB_FP32, "rmatdir-7"));
    for (int round = 0; round < 3; round++) {
        const clgb_Counters before = counters();
        OK(GxB_Matrix_unpack_CSC(A, &offsets, &rows, &values, &sizes[0], &sizes[1], &sizes[2], NULL, NULL, NULL));
        assert_int_equal(counters().launches == before.launches, round > 0);
        for (GrB_Index k = 0; k < offsets[128]; k++) checksums[round] = 31 * checksums[round] + rows[k];
        if (round == 0) {
            OK(GxB_Matrix_pack_CSC(A, &offsets, &rows, &values, sizes[0], sizes[1], sizes[2], false, false, NULL));
        } else {
            GrB_free(&A);
            OK(GxB_Matrix_import_CSC(&A, GrB_FP32, 128, 128, &offsets, &rows, &values, sizes[0], sizes[1], sizes[2],
                                     false, false, NULL));
        }
    }
    assert_int_equal(checksums[0], checksums[1]);
    assert_int_equal(checksums[0], checksums[2]);
    GrB_free(&A);
}

RUN_TESTS(T(offsets_that_count_up_do_not_cross_the_bus), T(an_index_that_needs_over_32_bits_is_still_out_of_bounds),
          T(a_matrix_packed_by_columns_is_unpacked_without_a_sort), T(each_format_has_the_arrays_that_it_should),
          T(unchanged_arrays_come_back_without_a_read), T(packed_arrays_are_checked_and_may_be_jumbled),
          T(one_value_serves_all_entries_if_they_are_equal), T(a_result_whose_values_happen_to_be_equal_is_not_iso),
          T(a_container_holds_any_format), T(iterators_walk_rows_columns_and_entries),
          T(names_and_hints_follow_the_serialised_matrix), T(arrays_come_from_the_programs_allocator))
