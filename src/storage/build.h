/* From tuples in any order to sorted entries, on the device. */
#pragma once

#include "algebra/operator.h"
#include "primitives/entries.h"

/* `tuples` is a COO or SPARSE description whose indices may be unsorted and repeat. They are replaced
 * by entries of `type`. Repeats are folded with `dup` in input order; without it they are an error, unless the tuples
 * are iso. An index outside the dimensions gives GrB_INDEX_OUT_OF_BOUNDS. */
GrB_Info build_entries(Scope *scope, Entries *tuples, const Operator *dup, GrB_Type type);

/* Two steps of that, for tuples that are in bounds and not empty. The sort is stable. */
GrB_Info sort_entries(Scope *scope, Entries *tuples, bool cols_sorted);
GrB_Info fold_repeats(Scope *scope, Entries *sorted, const Operator *dup);

/* Tuples in host memory. `rows` is NULL for a vector, and an iso `values` is one value. */
typedef struct {
    const GrB_Index *rows, *cols;
    const void *values;
    GrB_Type type;
    GrB_Index count;
    bool iso;
} HostTuples;

/* Uploads tuples and builds entries with the shape and type of `like`. Few of them may come in CSR. */
GrB_Info build_from_host(Scope *scope, const HostTuples *tuples, const Operator *dup, const Entries *like,
                         Entries *result);
