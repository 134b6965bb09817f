/* Import, export, the serialised form and printing. */
#include "support/bridge.h"
#include "support/harness.h"

#include <zlib.h>

static const double entries[] = {NAN, 5, NAN, 4, NAN, NAN, NAN, NAN, 2, NAN, 7, -1};

TEST(each_format_comes_in_unsorted_and_goes_out_sorted) {
    const struct {
        GrB_Index n_indptr, indptr[2][5], indices[2][5];
        int16_t values[2][5];
    } cases[] = {[GrB_CSR_FORMAT] = {4,
                                     {{0, 2, 2, 5}, {0, 2, 2, 5}},
                                     {{3, 1, 2, 3, 0}, {1, 3, 0, 2, 3}},
                                     {{4, 5, 7, -1, 2}, {5, 4, 2, 7, -1}}},
                 [GrB_CSC_FORMAT] = {5,
                                     {{0, 1, 2, 3, 5}, {0, 1, 2, 3, 5}},
                                     {{2, 0, 2, 2, 0}, {2, 0, 2, 0, 2}},
                                     {{2, 5, 7, -1, 4}, {2, 5, 7, 4, -1}}},
                 [GrB_COO_FORMAT] = {5,
                                     {{2, 0, 2, 0, 2}, {0, 0, 2, 2, 2}},
                                     {{3, 3, 0, 1, 2}, {1, 3, 0, 2, 3}},
                                     {{-1, 4, 2, 5, 7}, {5, 4, 2, 7, -1}}}};
    for (size_t trial = 0; trial < COUNT(cases) * context_count(); trial++) {
        const GrB_Format format = (GrB_Format)(trial % COUNT(cases));
        GrB_Matrix A;
        GrB_Index n[3];
        GrB_Index indptr[5] = {0};
        GrB_Index indices[5];
        int16_t values[5];
        use_context(trial / COUNT(cases));
        OK(GrB_Matrix_import(&A, GrB_INT16, 3, 4, cases[format].indptr[0], cases[format].indices[0],
                             cases[format].values[0], cases[format].n_indptr, 5, 5, format));
        assert_matrix_is(A, 3, 4, entries);
        OK(GrB_Matrix_exportSize(&n[0], &n[1], &n[2], format, A));
        assert_true(n[0] == cases[format].n_indptr && n[1] == 5 && n[2] == 5);
        OK(GrB_Matrix_export(indptr, indices, values, &n[0], &n[1], &n[2], format, A));
        assert_memory_equal(indptr, cases[format].indptr[1], sizeof indptr);
        assert_memory_equal(indices, cases[format].indices[1], sizeof indices);
        assert_memory_equal(values, cases[format].values[1], sizeof values);
        n[1]--;
        FAILS(GrB_Matrix_export(indptr, indices, values, &n[0], &n[1], &n[2], format, A), GrB_INSUFFICIENT_SPACE,
              "for 5");
        FAILS(GrB_Matrix_export(indptr, indices, (float *)indices, &n[0], &n[1], &n[2], format, A), GrB_DOMAIN_MISMATCH,
              "float", "int16_t");
        GrB_free(&A);
    }
}

static uint64_t bytes_moved(void) {
    clgb_Usage usage;
    OK(clgb_Context_usage(NULL, &usage));
    return usage.bytes_moved;
}

TEST(narrow_arrays_go_up_and_come_down) {
    int32_t indptr[] = {0, 3, 3, 6};
    int32_t indices[] = {3, 1, 3, 2, 3, 0};
    int16_t values[12] = {1, 5, 3, 7, -1, 2};
    clgb_Arrays arrays = {GrB_INT16, GrB_INT32, GrB_CSR_FORMAT, 3, 4, 6, indptr, indices, values};
    GrB_Matrix A;
    FAILS(clgb_Matrix_upload(&A, &arrays, NULL), GrB_INVALID_VALUE, "repeat");
    OK(clgb_Matrix_upload(&A, &arrays, GrB_PLUS_INT16));
    assert_matrix_is(A, 3, 4, entries);
    FAILS(clgb_Matrix_download(&arrays, A), GrB_DIMENSION_MISMATCH, "5 entries");
    arrays.nvals = 5;
    OK(clgb_Matrix_download(&arrays, A));
    assert_memory_equal(indptr, ((int32_t[]){0, 2, 2, 5}), sizeof indptr);
    assert_memory_equal(indices, ((int32_t[]){1, 3, 0, 2, 3}), 5 * sizeof *indices);
    assert_memory_equal(values, ((int16_t[]){5, 4, 2, 7, -1}), 5 * sizeof *values);
    GrB_free(&A);
    indices[0] = -1;
    FAILS(clgb_Matrix_upload(&A, &arrays, NULL), GrB_INDEX_OUT_OF_BOUNDS, "outside");
    arrays.index_type = NULL;
    FAILS(clgb_Matrix_upload(&A, &arrays, NULL), GrB_INVALID_VALUE, "nrows * ncols");
    arrays.nrows = 1, arrays.ncols = 5;
    OK(clgb_Matrix_upload(&A, &arrays, NULL));
    assert_matrix_is(A, 1, 5, (const double[]){5, 4, 2, 7, -1});
    GrB_free(&A);
}

TEST(a_stretch_of_a_full_vector_comes_down) {
    int16_t got[3];
    GrB_Vector v;
    OK(clgb_Vector_upload(&v, GrB_INT16, 5, (const int16_t[]){5, 4, 3, 2, 1}));
    OK(GrB_Vector_setElement(v, 9, 3));
    OK(clgb_Vector_download(got, v, 2, 3));
    assert_memory_equal(got, ((int16_t[]){3, 9, 1}), sizeof got);
    FAILS(clgb_Vector_download(got, v, 3, 3), GrB_INVALID_INDEX, "outside a vector of size 5");
    OK(GrB_Vector_removeElement(v, 0));
    FAILS(clgb_Vector_download(got, v, 2, 3), GrB_INVALID_VALUE, "4 entries at 5 positions");
    OK(GrB_assign(v, NULL, NULL, 7, GrB_ALL, 5, NULL));
    OK(clgb_Vector_download(got, v, 1, 3));
    assert_memory_equal(got, ((int16_t[]){7, 7, 7}), sizeof got);
    GrB_free(&v);
}

TEST(narrow_arrays_are_not_widened) {
    enum { N = 4096, STATUS_BYTES = 1024 };
    static int32_t numbers[N + 1];
    for (int32_t i = 0; i <= N; i++) numbers[i] = i;
    GrB_Matrix A;
    const uint64_t before = bytes_moved();
    OK(clgb_Matrix_upload(&A, &(clgb_Arrays){GrB_INT32, GrB_INT32, GrB_CSR_FORMAT, N, N, N, numbers, numbers, numbers},
                          NULL));
    assert_in_range(bytes_moved() - before, sizeof(int32_t) * 3 * N, sizeof(int32_t) * 3 * N + STATUS_BYTES);
    GrB_free(&A);
}

TEST(bad_arrays_never_reach_a_kernel) {
    GrB_Matrix A;
    const float values[] = {1, 2, 3};
#define IMPORT(format, n_indptr, indices, ...)                                                                         \
    GrB_Matrix_import(&A, GrB_FP32, 2, 3, ((GrB_Index[]){__VA_ARGS__}), indices, values, n_indptr, 3, 3, format)
    const GrB_Index good[] = {0, 2, 1};
    const GrB_Index stray[] = {0, 3, 1};
    const GrB_Index repeated[] = {2, 2, 1};
    FAILS(IMPORT(GrB_CSR_FORMAT, 2, good, 0, 2), GrB_INVALID_VALUE, "has 2 items", "needs 3");
    FAILS(IMPORT(GrB_CSR_FORMAT, 3, good, 1, 2, 3), GrB_INVALID_VALUE, "starts at 1");
    FAILS(IMPORT(GrB_CSR_FORMAT, 3, good, 0, 99, 3), GrB_INVALID_VALUE, "falls from 99");
    FAILS(IMPORT(GrB_CSR_FORMAT, 3, good, 0, 2, 4), GrB_INVALID_VALUE, "ends at 4");
    FAILS(IMPORT(GrB_CSR_FORMAT, 3, stray, 0, 2, 3), GrB_INDEX_OUT_OF_BOUNDS, "outside");
    FAILS(IMPORT(GrB_CSR_FORMAT, 3, repeated, 0, 2, 3), GrB_INVALID_VALUE, "repeat");
    FAILS(IMPORT(GrB_CSC_FORMAT, 4, good, 0, 1, 2, 3), GrB_INDEX_OUT_OF_BOUNDS, "outside");
    FAILS(IMPORT(GrB_COO_FORMAT, 2, good, 0, 1), GrB_INVALID_VALUE, "one length");
    FAILS(IMPORT((GrB_Format)7, 3, good, 0, 2, 3), GrB_INVALID_VALUE, "GrB_Format");
    assert_null(A);
}

enum { ROOM = 512, CHECKSUM_AT = 12, CHECKED_FROM = 16, HEADER_BYTES = 56 };

/* A sample of each version stays for good: what a release has written, every later one must read. */
static const struct {
    size_t size;
    const char *bytes;
} version_1_narrow = {106,
                      "clGrBmx\n"
                      "\x01\x00\x00\x00\xa6\xea\x90\x0d\x04\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00"
                      "\x03\x00\x00\x00\x00\x00\x00\x00\x04\x00\x00\x00\x00\x00\x00\x00\x05\x00\x00\x00\x00\x00\x00\x00"
                      "\x00\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x02\x00\x00\x00\x02\x00\x00\x00\x01\x00\x00\x00"
                      "\x03\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x03\x00\x00\x00\x05\x00\x04\x00\x02\x00\x07\x00"
                      "\xff\xff"},
  version_1_wide = {104,
                    "clGrBmx\n"
                    "\x01\x00\x00\x00\x49\xfd\x16\xaf\x0b\x00\x00\x00\x00\x00\x00\x00\x08\x00\x00\x00\x00\x00\x00\x00"
                    "\x00\x00\x00\x00\x00\x00\x00\x10\x02\x00\x00\x00\x00\x00\x00\x00\x02\x00\x00\x00\x00\x00\x00\x00"
                    "\x07\x00\x00\x00\x00\x00\x00\x00\xff\xff\xff\xff\xff\xff\xff\x0f\x00\x00\x00\x00\x00\x00\x00\x00"
                    "\x01\x00\x00\x00\x00\x00\x00\x00\x9a\x99\x99\x99\x99\x99\xb9\x3f\x9a\x99\x99\x99\x99\x99\xb9\x3f"};

static void assert_serialises_as(GrB_Matrix A, const char *expected, size_t expected_size) {
    unsigned char bytes[ROOM];
    GrB_Index size;
    OK(GrB_Matrix_serializeSize(&size, A));
    assert_int_equal(size, expected_size);
    size--;
    FAILS(GrB_Matrix_serialize(bytes, &size, A), GrB_INSUFFICIENT_SPACE, "room for");
    size = ROOM;
    OK(GrB_Matrix_serialize(bytes + 1, &size, A));
    assert_int_equal(size, expected_size);
    assert_memory_equal(bytes + 1, expected, size);
}

TEST(stored_samples_open_and_depend_on_no_context_or_format) {
    for (size_t context = 0; context < context_count(); context++) {
        GrB_Matrix A;
        double value;
        use_context(context);
        OK(GrB_Matrix_deserialize(&A, NULL, version_1_narrow.bytes, version_1_narrow.size));
        assert_matrix_is(A, 3, 4, entries);
        OK(clgb_Matrix_set_format(A, context % 2 ? CLGB_COO : CLGB_CSR));
        assert_serialises_as(A, version_1_narrow.bytes, version_1_narrow.size);
        GrB_free(&A);
        OK(GrB_Matrix_deserialize(&A, GrB_FP64, version_1_wide.bytes, version_1_wide.size));
        OK(GrB_Matrix_extractElement(&value, A, GrB_INDEX_MAX, 1));
        assert_true(value == 0.1);
        OK(GrB_assign(A, A, NULL, 0.1, GrB_ALL, 0, GrB_ALL, 0, GrB_DESC_RS)); /* now one stored value serves all */
        assert_serialises_as(A, version_1_wide.bytes, version_1_wide.size);
        GrB_free(&A);
    }
}

TEST(a_users_type_is_checked_by_size) {
    GrB_Type types[2];
    GrB_Matrix A;
    GrB_Matrix B;
    char bytes[ROOM];
    char value[3];
    GrB_Index size = ROOM;
    OK(GrB_Type_new(&types[0], 3));
    OK(GrB_Type_new(&types[1], 2));
    OK(GrB_Matrix_new(&A, types[0], 2, 2));
    OK(GrB_Matrix_setElement_UDT(A, "abc", 1, 0));
    OK(GrB_Matrix_serialize(bytes, &size, A));
    FAILS(GrB_Matrix_deserialize(&B, NULL, bytes, size), GrB_DOMAIN_MISMATCH, "user-defined", "3 bytes");
    FAILS(GrB_Matrix_deserialize(&B, types[1], bytes, size), GrB_DOMAIN_MISMATCH, "3 bytes");
    FAILS(GrB_Matrix_deserialize(&B, types[1], version_1_narrow.bytes, version_1_narrow.size), GrB_DOMAIN_MISMATCH,
          "int16_t");
    OK(GrB_Matrix_deserialize(&B, types[0], bytes, ROOM));
    OK(GrB_Matrix_extractElement_UDT(value, B, 1, 0));
    assert_memory_equal(value, "abc", 3);
    GrB_free(&A);
    GrB_free(&B);
    GrB_free(&types[0]);
    GrB_free(&types[1]);
}

TEST(any_damage_is_noticed) {
    const size_t size = version_1_narrow.size;
    unsigned char bytes[ROOM];
    GrB_Matrix A;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        memcpy(bytes, version_1_narrow.bytes, size);
        assert_int_equal(GrB_Matrix_deserialize(&A, NULL, bytes, bit / 8), GrB_INVALID_OBJECT);
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        assert_int_equal(GrB_Matrix_deserialize(&A, NULL, bytes, size), GrB_INVALID_OBJECT);
    }
    memcpy(bytes, version_1_narrow.bytes, size);
    bytes[HEADER_BYTES] = 3; /* a row past the end, under a good checksum */
    memcpy(bytes + CHECKSUM_AT, &(uint32_t){(uint32_t)crc32_z(0, bytes + CHECKED_FROM, size - CHECKED_FROM)}, 4);
    FAILS(GrB_Matrix_deserialize(&A, NULL, bytes, size), GrB_INVALID_OBJECT, "indices");
    bytes[8] = 2;
    FAILS(GrB_Matrix_deserialize(&A, NULL, bytes, size), GrB_INVALID_OBJECT, "version 2", "newer");
    assert_null(A);
}

TEST(printing_shows_what_is_asked_for) {
    char text[2048] = "";
    FILE *file = fmemopen(text, sizeof text, "w");
    GrB_Matrix A;
    GrB_Vector all;
    GrB_Scalar tenth = library_scalar(FP64, 0.1);
    OK(GrB_Matrix_deserialize(&A, NULL, version_1_narrow.bytes, version_1_narrow.size));
    OK(GrB_set(A, "100%s", GrB_NAME));
    OK(GxB_fprint(A, GxB_SILENT, file));
    OK(GxB_fprint(A, GxB_COMPLETE, file));
    OK(GxB_fprint(tenth, GxB_SHORT_VERBOSE, file));
    OK(GxB_BinaryOp_fprint(GrB_LT_INT8, "less", GxB_SUMMARY, file));
    assert_string_equal(text, "A: Matrix 100%s, int16_t, 3 x 4, CSR, 5 entries\n    (0, 1) 5\n    (0, 3) 4\n    (2, 0) "
                              "2\n    (2, 2) 7\n    (2, 3) -1\n"
                              "tenth: Scalar, double, 0.10000000000000001\nless: BinaryOp GrB_LT_INT8, bool from "
                              "int8_t and int8_t, on the device\n");
    OK(GrB_Vector_new(&all, GrB_FP32, GrB_INDEX_MAX + 1));
    OK(GrB_assign(all, NULL, NULL, tenth, GrB_ALL, 0, NULL));
    OK(GxB_fprint(all, GxB_SHORT, file));
    assert_non_null(strstr(text, "    (29) 0.1\n    ...\n"));
    fclose(file);
    GrB_free(&all);
    GrB_free(&tenth);
    GrB_free(&A);
}

RUN_TESTS(T(each_format_comes_in_unsorted_and_goes_out_sorted), T(narrow_arrays_go_up_and_come_down),
          T(a_stretch_of_a_full_vector_comes_down), T(narrow_arrays_are_not_widened),
          T(bad_arrays_never_reach_a_kernel), T(stored_samples_open_and_depend_on_no_context_or_format),
          T(a_users_type_is_checked_by_size), T(any_damage_is_noticed), T(printing_shows_what_is_asked_for))
