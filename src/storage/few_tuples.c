#include "storage/few_tuples.h"

#include "storage/format.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    GrB_Index row, col;
    size_t number; /* in the input */
} Position;

static int compare_positions(const void *first, const void *second) {
    const Position *a = first;
    const Position *b = second;
    return a->row != b->row ? (a->row > b->row) - (a->row < b->row) : (a->col > b->col) - (a->col < b->col);
}

static bool are_rising(const Position *positions, size_t count) {
    for (size_t k = 1; k < count; k++)
        if (compare_positions(&positions[k - 1], &positions[k]) >= 0) return false;
    return true;
}

static GrB_Info upload_sorted(Scope *scope, const Position *positions, const char *given, Entries *e) {
    const size_t size = e->type->size;
    if (!is_vector(e)) e->layout = matrix_layout_for(e->nrows, e->count);
    const bool is_csr = e->layout == LAYOUT_CSR;
    const uint64_t row_items = is_csr ? e->nrows + 1 : e->count;
    GrB_Index *rows = scope_array(scope, row_items, sizeof *rows);
    GrB_Index *cols = scope_array(scope, e->count, sizeof *cols);
    char *values = scope_array(scope, value_count(e), size);
    if (!rows || !cols || !values) return GrB_OUT_OF_MEMORY;
    for (size_t k = 0; k < e->count; k++) {
        if (is_csr)
            rows[positions[k].row + 1]++;
        else
            rows[k] = positions[k].row;
        cols[k] = positions[k].col;
    }
    for (GrB_Index row = 0; is_csr && row < e->nrows; row++) rows[row + 1] += rows[row];
    for (size_t k = 0; k < value_count(e); k++)
        memcpy(values + k * size, given + (positions[k].number & value_step(e)) * size, size);
    Buffer **const row_array = is_csr ? &e->offsets : &e->rows;
    const HostIndices indices[] = {{rows, row_items, is_vector(e) ? NULL : row_array}, {cols, e->count, &e->cols}};
    TRY(indices_from_host(scope, indices, 2, &e->wide));
    return buffer_from_host(scope, values, value_count(e), size, &e->values);
}

GrB_Info upload_in_order(Scope *scope, const HostTuples *tuples, Entries *e, bool *is_done) {
    const size_t count = tuples->count;
    *is_done = false;
    if (count == 0 || count > scope->context->tuning->few_tuples || scope->context->always_large) return GrB_SUCCESS;
    Position *positions = scope_array(scope, count, sizeof *positions);
    if (!positions) return GrB_OUT_OF_MEMORY;
    for (size_t k = 0; k < count; k++) {
        positions[k] = (Position){tuples->rows ? tuples->rows[k] : 0, tuples->cols[k], k};
        if (positions[k].row >= e->nrows || positions[k].col >= e->ncols) return GrB_SUCCESS;
    }
    if (!are_rising(positions, count)) qsort(positions, count, sizeof *positions, compare_positions);
    *is_done = are_rising(positions, count);
    return *is_done ? upload_sorted(scope, positions, tuples->values, e) : GrB_SUCCESS;
}
