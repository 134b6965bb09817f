#pragma once

#include <GraphBLAS.h>
#include <clgraphblas.h>
#include <stdio.h>
#include <stdlib.h>

/* Ends the program if a call failed, with the library's reason. */
static inline void check(GrB_Info info) {
    if (info >= GrB_SUCCESS) return;
    fprintf(stderr, "%s\n", clgb_last_error());
    exit(1);
}
