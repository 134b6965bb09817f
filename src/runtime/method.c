#include "runtime/method.h"

#include "runtime/trace.h"

static const char *const names[METHODS] = {
    [CLGB_CHOSEN] = "none",
    [CLGB_SEGMENTED] = "segmented",
    [CLGB_DIAGONALS] = "diagonals",
    [CLGB_SELL] = "SELL",
    [CLGB_SLICED_COO] = "sliced COO",
    [CLGB_SPMSPV] = "SpMSpV",
    [CLGB_DIRECTION_OPTIMISING] = "direction-optimising",
    [CLGB_EXPAND_SORT_COMPRESS] = "expand-sort-compress",
    [CLGB_GUSTAVSON] = "Gustavson",
    [CLGB_MASKED_DOTS] = "masked dots",
    [CLGB_SPMM] = "SpMM",
    [CLGB_RADIX_SORT] = "radix sort",
    [CLGB_MIRROR] = "mirror",
    [CLGB_DENSE_MATRIX] = "dense matrix",
    [CLGB_ROW_DOTS] = "row dots",
    [CLGB_SCALING] = "scaling",
    [CLGB_VECTOR_PRODUCTS] = "vector products",
    [CLGB_SPLIT_K] = "split-K",
    [CLGB_BUNDLED] = "bundled",
    [CLGB_ATOMIC_SCATTER] = "atomic scatter",
    [CLGB_ROW_LENGTHS] = "row lengths",
};

static _Thread_local clgb_Method last_method;

void method_chosen(clgb_Method method) {
    last_method = method;
    trace_span("method", names[method], trace_start(), 0);
}

clgb_Method clgb_last_method(void) { return last_method; }

const char *clgb_method_name(clgb_Method method) { return (unsigned)method < METHODS ? names[method] : NULL; }
