/* Products whose counts do not fit in 32 bits. The last one needs a very large device, and is skipped elsewhere. */
#include "support/harness.h"

/* Ones everywhere but in the last column, since a full operand would need no counting. */
static GrB_Matrix ones_with_a_gap(GrB_Index nrows, GrB_Index ncols) {
    GrB_Matrix A;
    const GrB_Index filled[] = {0, ncols - 2};
    OK(GrB_Matrix_new(&A, GrB_UINT16, nrows, ncols));
    OK(GrB_assign(A, NULL, NULL, 1, GrB_ALL, nrows, filled, GxB_RANGE, NULL));
    return A;
}

static void check_product(GrB_Index nrows, GrB_Index terms_each, GrB_Index row_length) {
    GrB_Matrix A = ones_with_a_gap(nrows, terms_each + 1);
    GrB_Matrix B = ones_with_a_gap(terms_each + 1, row_length + 1);
    GrB_Matrix C;
    GrB_Index count;
    uint64_t sum;
    uint16_t value;
    OK(GrB_Matrix_new(&C, GrB_UINT16, nrows, row_length + 1));
    OK(GrB_mxm(C, NULL, NULL, GrB_PLUS_TIMES_SEMIRING_UINT16, A, B, NULL));
    OK(GrB_Matrix_nvals(&count, C));
    assert_int_equal(count, nrows * row_length);
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_UINT64, C, NULL));
    assert_int_equal(sum, count * terms_each);
    OK(GrB_Matrix_extractElement(&value, C, nrows - 1, row_length - 1));
    assert_int_equal(value, terms_each);
    assert_int_equal(GrB_Matrix_extractElement(&value, C, nrows - 1, row_length), GrB_NO_VALUE);
    GrB_free(&C);
    GrB_free(&B);
    GrB_free(&A);
}

TEST(over_two_billion_multiplications) { check_product(1300, 1300, 1300); }

/* Cut into the usual pieces, its pairs of rows would number over a million. */
TEST(over_four_billion_multiplications_under_a_small_mask) {
    enum { N = 180, LENGTH = 140000 };
    GrB_Matrix A = ones_with_a_gap(N, LENGTH + 1);
    GrB_Matrix mask = ones_with_a_gap(N, N);
    GrB_Matrix C;
    uint64_t sum;
    OK(GrB_Matrix_new(&C, GrB_UINT32, N, N));
    OK(GrB_mxm(C, mask, NULL, GrB_PLUS_TIMES_SEMIRING_UINT32, A, A, GrB_DESC_T1));
    OK(GrB_reduce(&sum, NULL, GrB_PLUS_MONOID_UINT64, C, NULL));
    assert_int_equal(sum, (uint64_t)N * (N - 1) * LENGTH);
    GrB_free(&C);
    GrB_free(&mask);
    GrB_free(&A);
}

TEST(over_four_billion_entries) {
    enum { N = 65537 };
    clgb_DeviceInfo device;
    const uint64_t index_bytes = (uint64_t)N * N * sizeof(uint64_t);
    OK(clgb_Context_describe(NULL, &device, NULL, NULL));
    if (!device.is_gpu || device.max_buffer_bytes < index_bytes || device.memory_bytes < 2 * index_bytes) skip();
    check_product(N, 1, N);
}

RUN_TESTS(T(over_two_billion_multiplications), T(over_four_billion_multiplications_under_a_small_mask),
          T(over_four_billion_entries))
