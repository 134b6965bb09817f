/* Matrix Market files. */
#include "support/bridge.h"
#include "support/harness.h"

#include <cholmod.h>
#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define BANNER(kind) "%%MatrixMarket matrix " kind "\n"
#define REAL BANNER("coordinate real general")
#define INTEGER BANNER("coordinate integer general")
#define NONE NAN

static const Placement as_matrix = {0};

static void assert_reads_as(const char *text, size_t nrows, size_t ncols, const double *values) {
    GrB_Matrix A;
    OK(clgb_Matrix_read(&A, NULL, scratch_file("case.mtx", text)));
    assert_matrix_is(A, nrows, ncols, values);
    GrB_free(&A);
}
#define READS_AS(text, nrows, ncols, ...) assert_reads_as(text, nrows, ncols, (const double[]){__VA_ARGS__})

#define REFUSED(text, ...)                                                                                             \
    do {                                                                                                               \
        GrB_Matrix refused;                                                                                            \
        FAILS(clgb_Matrix_read(&refused, NULL, scratch_file("bad.mtx", text)), GrB_INVALID_VALUE, "bad.mtx",           \
              __VA_ARGS__);                                                                                            \
        assert_null(refused);                                                                                          \
    } while (0)

TEST(every_kind_of_file_is_read) {
    READS_AS(REAL "2 3 3\n2 3 -1.5\n1 1 0\n2 3 4\n", 2, 3, 0, NONE, NONE, NONE, NONE, 2.5);
    READS_AS(REAL "0 0 0\n", 0, 0, NONE);
    READS_AS(BANNER("coordinate pattern symmetric") "2 2 3\n2 1\n2 2\n2 1\n", 2, 2, NONE, 1, 1, 1);
    READS_AS(BANNER("coordinate real symmetric") "3 3 3\n1 1 2\n2 1 0\n2 3 7\n", 3, 3, 2, 0, NONE, 0, NONE, 7, NONE, 7,
             NONE);
    READS_AS(BANNER("coordinate integer skew-symmetric") "2 2 1\n2 1 5\n", 2, 2, NONE, -5, 5, NONE);
    READS_AS(BANNER("array integer general") "2 3\n1\n2\n3\n0\n5\n6\n", 2, 3, 1, 3, 5, 2, 0, 6);
    READS_AS(BANNER("array real symmetric") "3 3\n1\n2\n3\n4\n5\n6\n", 3, 3, 1, 2, 3, 2, 4, 5, 3, 5, 6);
    READS_AS(BANNER("array real skew-symmetric") "3 3\n4\n5\n6\n", 3, 3, 0, -4, -5, 4, 0, -6, 5, 6, 0);
}

TEST(the_type_follows_the_file_unless_one_is_given) {
    const struct {
        const char *text, *name;
        GrB_Type asked;
        double value;
    } cases[] = {{REAL "1 1 1\n1 1 2.5\n", "double", NULL, 2.5},
                 {INTEGER "1 1 1\n1 1 -2\n", "int64_t", NULL, -2},
                 {BANNER("coordinate pattern general") "1 1 2\n1 1\n1 1\n", "bool", NULL, 1},
                 {BANNER("coordinate pattern general") "1 1 2\n1 1\n1 1\n", "float", GrB_FP32, 2},
                 {REAL "1 1 1\n1 1 2.5\n", "int8_t", GrB_INT8, 2}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        GrB_Matrix A;
        char name[GxB_MAX_NAME_LEN];
        OK(clgb_Matrix_read(&A, cases[i].asked, scratch_file("typed.mtx", cases[i].text)));
        OK(GxB_Matrix_type_name(name, A));
        assert_string_equal(name, cases[i].name);
        assert_matrix_is(A, 1, 1, &cases[i].value);
        GrB_free(&A);
    }
}

TEST(files_as_people_save_them_read_like_clean_ones) {
    READS_AS("\xEF\xBB\xBF%%matrixmarket  MATRIX\tCoordinate Real General \r\n% note\r\n\r\n 1 4  4\r\n1\t1\t+1\r\n\r\n"
             "% between\r\n  1 2 .5 \r\n1 3 1.5D+02 % why\r\n+1 04 -2.E-1",
             1, 4, 1, 0.5, 150, -0.2);
    READS_AS(REAL "1 2 2\n1 1 0.0000000000000000000000000\n1 2 00000000000000000000.0250\n", 1, 2, 0, 0.025);
    READS_AS(REAL "1 2 2\n1 1 -Inf\n1 2 1e-400\n", 1, 2, -INFINITY, 0);
}

TEST(bad_files_name_the_line_and_the_cause) {
    REFUSED("", "is empty");
    REFUSED("1 1 1\n1 1 1\n", "line 1", "%%MatrixMarket");
    REFUSED("\xFF\xFE%", "UTF-16");
    REFUSED(BANNER("coordinate real"), "line 1", "general, symmetric");
    REFUSED(BANNER("sparse real general"), "line 1", "\"sparse\"");
    REFUSED(BANNER("array pattern general") "1 1\n", "line 1", "pattern");
    REFUSED(REAL "% only this\n", "ends before");
    REFUSED(REAL "%\n2 2\n", "line 3", "too short");
    REFUSED(REAL "\033[0m2 2 0\n", "line 2", "control character (code 27)");
    REFUSED(REAL "2 -2 1\n", "line 2", "\"-2\"");
    REFUSED(REAL "2 1152921504606846977 0\n", "line 2", "2^60");
    REFUSED(BANNER("coordinate real symmetric") "2 3 0\n", "line 2", "square");
    REFUSED(REAL "2 2 2\n1 1 1\n0 1 1\n", "line 4", "row 0", "counts from 1");
    REFUSED(REAL "2 2 1\n\n1 3 1\n", "line 4", "column 3", "1 to 2");
    REFUSED(REAL "2 2 1\n18446744073709551617 1 1\n", "line 3", "outside");
    REFUSED(REAL "2 2 1\n1 1 5,25\n", "line 3", "\"5,25\"", "decimal point");
    REFUSED(REAL "2 2 1\n1 1\n", "line 3", "ends where a real number");
    REFUSED(REAL "2 2 1\n1 1 1 0\n", "line 3", "too many");
    REFUSED(REAL "2 2 1\n1 1 1e999\n", "line 3", "does not fit");
    REFUSED(REAL "2 2 1\n1 1 1e\n", "line 3", "\"1e\"");
    REFUSED(REAL "2 2 1\n1 1 1\n%\n2 2 1\n", "line 5", "too many entries");
    REFUSED(REAL "2 2 1000000000000000000\n1 1 1\n", "line 3", "after 1 entries", "1000000000000000000");
    REFUSED(INTEGER "2 2 1\n1 1 1.5\n", "line 3", "\"1.5\" is not an integer");
    REFUSED(INTEGER "2 2 1\n1 1 9223372036854775808\n", "line 3", "does not fit", "GrB_UINT64");
    REFUSED(BANNER("coordinate integer skew-symmetric") "2 2 1\n2 1 -9223372036854775808\n", "line 3", "mirror");
    REFUSED(BANNER("array real skew-symmetric") "3 3\n1\n2\n3\n4\n5\n6\n", "line 6", "too many values");
    REFUSED(BANNER("coordinate real symmetric") "2 2 2\n2 1 5\n1 2 5\n", "line 4", "twice", "general");
    GrB_Matrix A;
    FAILS(clgb_Matrix_read(&A, GrB_INT8, scratch_file("x.mtx", INTEGER "1 1 1\n1 1 128\n")), GrB_INVALID_VALUE,
          "128 does not fit int8_t");
    FAILS(clgb_Matrix_read(&A, NULL, scratch_path("absent.mtx")), GrB_INVALID_VALUE, "absent.mtx", "No such file");
    FAILS(clgb_Matrix_read(&A, NULL, scratch_path("")), GrB_INVALID_VALUE, "directory");
}

/* Several blocks long, with one bad line if `spoiled` is not 0. Entry k is on line k + 3. */
static const char *long_file(size_t promised, size_t entries, size_t spoiled) {
    const char *path = scratch_path("long.mtx.gz");
    gzFile file = gzopen(path, "wb1");
    gzprintf(file, "%s1000000 7 %zu\n", INTEGER, promised);
    for (size_t k = 0; k < entries; k++)
        gzprintf(file, "%zu %zu %zu%s\n", k + 1, k % 7 + 1, k * k, spoiled && k % spoiled == 0 && k ? "x" : "");
    assert_int_equal(gzclose(file), Z_OK);
    return path;
}

TEST(line_numbers_hold_across_blocks_and_threads) {
    enum { ENTRIES = 250000 };
    static const char *const threads[] = {"1", "5"};
    for (size_t i = 0; i < COUNT(threads); i++) {
        GrB_Matrix A;
        int64_t value;
        setenv("CLGB_THREADS", threads[i], 1);
        FAILS(clgb_Matrix_read(&A, NULL, long_file(ENTRIES, ENTRIES, 111111)), GrB_INVALID_VALUE, "line 111114:");
        FAILS(clgb_Matrix_read(&A, NULL, long_file(200000, ENTRIES, 0)), GrB_INVALID_VALUE, "line 200003:", "too many");
        const char *path = long_file(ENTRIES, ENTRIES, 0);
        OK(clgb_Matrix_read(&A, NULL, path));
        for (GrB_Index k = 0; k < ENTRIES; k++) {
            OK(GrB_Matrix_extractElement(&value, A, k, k % 7));
            assert_int_equal(value, k * k);
        }
        GrB_free(&A);
        assert_int_equal(truncate(path, 900000), 0);
        FAILS(clgb_Matrix_read(&A, NULL, path), GrB_INVALID_VALUE, "long.mtx.gz", "cut short");
    }
    unsetenv("CLGB_THREADS");
}

TEST(reals_round_as_strtod_does) {
    enum { NUMBERS = 200000 };
    Random random = {test_seed()};
    Dense expected = dense_new(FP64, NUMBERS, 1);
    const char *path = scratch_path("reals.mtx");
    FILE *file = fopen(path, "w");
    fprintf(file, "%s%d 1\n", BANNER("array real general"), NUMBERS);
    for (size_t k = 0; k < NUMBERS; k++) {
        /* Half lie at or next to the midpoint between two doubles. */
        const int scale =
            one_in(&random, 10) ? (int)random_below(&random, 2000) - 1100 : (int)random_below(&random, 100) - 90;
        const Number value = ldexpl((Number)(random_bits(&random) >> 11 | 1ULL << 52) + (k % 2 ? 0.5L : 0), scale);
        char text[64];
        snprintf(text, sizeof text, "%.*Lg", k % 2 ? 17 + (int)(k % 5) : 1 + (int)random_below(&random, 18),
                 k % 3 ? value : -value);
        fprintf(file, "%s\n", text);
        dense_set(&expected, k, strtod(text, NULL));
    }
    fclose(file);
    Object A = {0};
    OK(clgb_Matrix_read(&A.matrix, NULL, path));
    assert_holds(A, &expected, as_matrix);
    object_free(&A);
    dense_free(&expected);
}

static const char *write_random_file(Random *random, const char *field, const char *symmetry, bool is_array) {
    const bool general = strcmp(symmetry, "general") == 0;
    const size_t nrows = 2 + random_below(random, 40);
    const size_t ncols = general ? 1 + random_below(random, 40) : nrows;
    const size_t count = is_array ? nrows * ncols : 1 + random_below(random, 300);
    const char *path = scratch_path("random.mtx");
    FILE *file = fopen(path, "w");
    fprintf(file, "%%%%MatrixMarket matrix %s %s %s\n", is_array ? "array" : "coordinate", field, symmetry);
    fprintf(file, is_array ? "%zu %zu\n" : "%zu %zu %zu\n", nrows, ncols, count);
    for (size_t k = 0; k < count; k++) {
        const size_t row = 2 + random_below(random, nrows - 1);
        const size_t col = 1 + random_below(random, general ? ncols : row - (symmetry[1] == 'k'));
        const double value = (double)random_below(random, 2001) - 1000;
        if (!is_array) fprintf(file, "%zu %zu ", row, col);
        fprintf(file,
                field[0] == 'p'   ? "\n"
                : field[0] == 'i' ? "%.0f\n"
                                  : "%.6e\n",
                field[0] == 'r' ? value / 8 : value);
    }
    fclose(file);
    return path;
}

static Dense read_with_cholmod(const char *path) {
    cholmod_common common;
    cholmod_l_start(&common);
    common.prefer_binary = true;
    FILE *file = fopen(path, "r");
    int kind;
    void *matrix = cholmod_l_read_matrix(file, 1, &kind, &common);
    fclose(file);
    assert_non_null(matrix);
    Dense dense;
    if (kind == CHOLMOD_DENSE) {
        cholmod_dense *array = matrix;
        dense = dense_new(FP64, array->nrow, array->ncol);
        for (size_t k = 0; k < dense_size(&dense); k++)
            dense_set(&dense, k % dense.nrows * dense.ncols + k / dense.nrows, ((double *)array->x)[k]);
        cholmod_l_free_dense(&array, &common);
    } else {
        cholmod_sparse *sparse = matrix;
        const int64_t *starts = sparse->p;
        dense = dense_new(FP64, sparse->nrow, sparse->ncol);
        for (size_t col = 0; col < dense.ncols; col++)
            for (int64_t k = starts[col]; k < starts[col + 1]; k++)
                dense_set(&dense, (size_t)((int64_t *)sparse->i)[k] * dense.ncols + col, ((double *)sparse->x)[k]);
        cholmod_l_free_sparse(&sparse, &common);
    }
    cholmod_l_finish(&common);
    return dense;
}

TEST(we_agree_with_suitesparse_where_it_is_right) {
    static const char *const fields[] = {"real", "integer", "pattern"};
    static const char *const symmetries[] = {"general", "symmetric", "skew-symmetric"};
    Random random = {test_seed()};
    for (size_t trial = 0; trial < test_trials(200); trial++) {
        const size_t field = random_below(&random, 3);
        const size_t symmetry = random_below(&random, field == 2 ? 2 : 3);
        const char *path = write_random_file(&random, fields[field], symmetries[symmetry],
                                             field < 2 && !symmetry && one_in(&random, 2));
        Dense expected = read_with_cholmod(path);
        Object A = {0};
        OK(clgb_Matrix_read(&A.matrix, GrB_FP64, path));
        const char *problem = difference(A, &expected, as_matrix);
        if (problem) fail_msg("trial %zu, %s %s: %s", trial, fields[field], symmetries[symmetry], problem);
        object_free(&A);
        dense_free(&expected);
    }
}

TEST(what_is_written_reads_back_exactly) {
    Random random = {test_seed()};
    for (Type type = 0; type < TYPE_COUNT; type++) {
        Dense dense = dense_new(type, type == FP32 ? 500 : 20, 300);
        for (size_t p = 0; p < dense_size(&dense); p++) {
            const uint64_t bits[1] = {random_bits(&random) & (type == BOOL ? 1 : UINT64_MAX)};
            void *storage = memcpy(allocate(1, sizeof bits), bits, sizeof bits);
            if (p % 7)
                dense_set(&dense, p,
                          p == 1   ? lowest_of(type)
                          : p == 2 ? highest_of(type)
                                   : load_number(type, storage, 0));
            free(storage);
        }
        const Placement placement = {.huge = type == INT64};
        const char *path = scratch_path(type % 2 ? "out.mtx" : "out.mtx.gz");
        Object A = object_from(&dense, placement);
        OK(clgb_Matrix_write(A.matrix, path));
        object_free(&A);
        OK(clgb_Matrix_read(&A.matrix, library_type(type), path));
        assert_holds(A, &dense, placement);
        object_free(&A);
        dense_free(&dense);
    }
}

static void assert_rewritten_as_is(const char *text) {
    GrB_Matrix A;
    char written[256] = "";
    const char *path = scratch_file("same.mtx", text);
    OK(clgb_Matrix_read(&A, NULL, path));
    assert_int_equal(truncate(path, 0), 0);
    OK(clgb_Matrix_write(A, path));
    FILE *file = fopen(path, "r");
    assert_true(fread(written, 1, sizeof written - 1, file) > 0);
    fclose(file);
    assert_string_equal(written, text);
    GrB_free(&A);
}

TEST(numbers_are_written_digit_for_digit) {
    assert_rewritten_as_is(INTEGER "1 3 3\n1 1 9007199254740995\n1 2 9223372036854775807\n1 3 -9223372036854775808\n");
    assert_rewritten_as_is(REAL "2 2 3\n1 1 0.1\n1 2 -0\n2 1 0.30000000000000004\n");
    assert_rewritten_as_is(BANNER("coordinate pattern general") "2 2 1\n2 1\n");
}

/* Turkish has a decimal comma, and another capital of i. ctest builds that locale where it can. */
TEST(the_locale_changes_nothing) {
    if (!getenv("LOCPATH")) skip();
    assert_non_null(setlocale(LC_ALL, "tr_TR.ISO-8859-9"));
    READS_AS("%%MATRIXMARKET MATRIX COORDINATE REAL GENERAL\n1 2 2\n1 1 1.5e300\n1 2 INF\n", 1, 2, 1.5e300, INFINITY);
    assert_rewritten_as_is(REAL "1 1 1\n1 1 2.5e-300\n");
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

TEST(a_failed_write_is_reported) {
    GrB_Matrix A;
    OK(GrB_Matrix_new(&A, GrB_FP64, 1, 1));
    FAILS(clgb_Matrix_write(A, scratch_path("absent/out.mtx")), GrB_INVALID_VALUE, "absent/out.mtx", "No such file");
    if (access("/dev/full", W_OK) == 0) FAILS(clgb_Matrix_write(A, "/dev/full"), GrB_INVALID_VALUE, "No space");
    GrB_free(&A);
}

TEST(dataset_lists_skip_comments_and_blank_lines) {
    char **names;
    size_t count;
    OK(clgb_Datasets_read(&names, &count,
                          scratch_file("list.txt", "\xEF\xBB\xBF"
                                                   "a.mtx\r\n! b.mtx\r\n\r\n  c d.mtx \t")));
    assert_int_equal(count, 2);
    assert_string_equal(names[0], "a.mtx");
    assert_string_equal(names[1], "c d.mtx");
    OK(clgb_Datasets_free(&names, count));
}

RUN_TESTS(T(every_kind_of_file_is_read), T(the_type_follows_the_file_unless_one_is_given),
          T(files_as_people_save_them_read_like_clean_ones), T(bad_files_name_the_line_and_the_cause),
          T(line_numbers_hold_across_blocks_and_threads), T(reals_round_as_strtod_does),
          T(we_agree_with_suitesparse_where_it_is_right), T(what_is_written_reads_back_exactly),
          T(numbers_are_written_digit_for_digit), T(the_locale_changes_nothing), T(a_failed_write_is_reported),
          T(dataset_lists_skip_comments_and_blank_lines))
