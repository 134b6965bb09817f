/* Reads an edge list, and prints how many steps each vertex is from the one with the smallest number. */
#include "check.h"

#include <algorithms.h>

int main(int argc, char **argv) {
    GrB_Matrix A;
    GrB_Vector vertices;
    GrB_Vector levels;
    GrB_Index n;
    check(GrB_init(GrB_NONBLOCKING));
    check(clgb_Graph_read(&A, &vertices, GrB_BOOL, NULL, argc > 1 ? argv[1] : "datasets/samples/links.txt"));
    check(clgb_bfs(&levels, NULL, A, 0));

    check(GrB_Matrix_nrows(&n, A));
    for (GrB_Index row = 0; row < n; row++) {
        uint64_t vertex = row + 1;
        int32_t level;
        if (vertices) check(GrB_Vector_extractElement(&vertex, vertices, row));
        if (GrB_Vector_extractElement(&level, levels, row) == GrB_SUCCESS) printf("%" PRIu64 ": %d\n", vertex, level);
    }
    GrB_free(&A);
    GrB_free(&vertices);
    GrB_free(&levels);
    check(GrB_finalize());
    return 0;
}
