/* Three operations on three mixes of types, queued together, with one wait at the end. chain.txt asks for a work-group
 * size of 64. */
#include "check.h"

CLGB_DEFINE(
    keep_text,
    void keep(void *z, const void *x, const void *y) { *(int32_t *)z = *(const bool *)y ? *(const int32_t *)x : 0; })

enum { SIZE = 6 };

int main(int argc, char **argv) {
    const GrB_Index indices[SIZE] = {0, 1, 2, 3, 4, 5};
    const int32_t numbers[2][SIZE] = {{1, 2, 3, 4, 5, 6}, {10, 20, 30, 40, 50, 60}};
    const bool flags[2][SIZE] = {{true, true, false, true, false, true}, {true, false, true, true, false, true}};
    clgb_Context *contexts;
    size_t count;
    check(clgb_Context_read(&contexts, &count, argc > 1 ? argv[1] : "examples/chain.txt"));
    check(GrB_init(GrB_NONBLOCKING));
    check(clgb_Context_use(contexts[0]));

    GrB_BinaryOp keep_if;
    GrB_Vector ints[2];
    GrB_Vector bools[2];
    check(GxB_BinaryOp_new(&keep_if, keep, GrB_INT32, GrB_INT32, GrB_BOOL, "keep", keep_text));
    for (size_t i = 0; i < 2; i++) {
        check(GrB_Vector_new(&ints[i], GrB_INT32, SIZE));
        check(GrB_Vector_new(&bools[i], GrB_BOOL, SIZE));
        check(GrB_Vector_build(ints[i], indices, numbers[i], SIZE, NULL));
        check(GrB_Vector_build(bools[i], indices, flags[i], SIZE, NULL));
    }

    size_t work_group;
    clgb_Counters before;
    clgb_Counters after;
    check(clgb_Context_describe(NULL, NULL, &work_group, &before));
    check(GrB_eWiseAdd(ints[0], NULL, NULL, GrB_PLUS_INT32, ints[0], ints[1], NULL));
    check(GrB_eWiseMult(bools[0], NULL, NULL, GrB_LAND, bools[0], bools[1], NULL));
    check(GrB_eWiseMult(ints[0], NULL, NULL, keep_if, ints[0], bools[0], NULL));
    check(GrB_wait(ints[0], GrB_MATERIALIZE));
    check(clgb_Context_describe(NULL, NULL, NULL, &after));

    printf("work-group size %zu, %" PRIu64 " launches, %" PRIu64 " reads:", work_group,
           after.launches - before.launches, after.reads - before.reads);
    for (GrB_Index i = 0; i < SIZE; i++) {
        int32_t value;
        check(GrB_Vector_extractElement(&value, ints[0], i));
        printf(" %" PRId32, value);
    }
    printf("\n");
    for (size_t i = 0; i < 2; i++) {
        GrB_free(&ints[i]);
        GrB_free(&bools[i]);
    }
    GrB_free(&keep_if);
    check(clgb_Context_free_all(&contexts, count));
    check(GrB_finalize());
    return 0;
}
