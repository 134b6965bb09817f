#include "io/graph/rows.h"

#include "primitives/array.h"
#include "storage/build.h"
#include "storage/tuples.h"

#include "kernel_sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const uint64_t sign_bit = (uint64_t)INT64_MAX + 1;

/* Signed numbers then sort as unsigned ones do. */
static void flip_signs(const Parsed *parsed) {
    for (Batch *batch = parsed->batch; batch; batch = batch->next)
        for (size_t k = 0; k < batch->count; k++) batch->rows[k] ^= sign_bit, batch->cols[k] ^= sign_bit;
}

static GrB_Info append_numbers(Entries *numbers, const GrB_Index *items, size_t count) {
    TRY(write_indices(numbers->cols, numbers->wide, numbers->count, items, count));
    numbers->count += count;
    return GrB_SUCCESS;
}

/* Sorts them on the device, as the entries of a vector. */
static GrB_Info find_vertices(Scope *scope, const Parsed *edges, const Parsed *listed, uint64_t bound,
                              clgb_Graph *graph, GrB_Index *n) {
    Entries numbers = {&type_BOOL, LAYOUT_SPARSE, 1, bound, .iso = true};
    size_t room = listed->entries;
    for (const Batch *batch = edges->batch; batch; batch = batch->next) room += 2 * batch->count;
    if (room == 0) return GrB_SUCCESS;
    numbers.wide = needs_wide(scope, larger(bound, room));
    TRY(buffer_new_zeroed(scope, 1, 1, &numbers.values));
    TRY(buffer_new(scope, room, index_size(numbers.wide), &numbers.cols));
    for (const Batch *batch = edges->batch; batch; batch = batch->next) {
        TRY(append_numbers(&numbers, batch->rows, batch->count));
        TRY(append_numbers(&numbers, batch->cols, batch->count));
    }
    for (const Batch *batch = listed->batch; batch; batch = batch->next)
        TRY(append_numbers(&numbers, batch->rows, batch->count));
    TRY(sort_entries(scope, &numbers, false));
    TRY(fold_repeats(scope, &numbers, NULL));
    graph->numbers = malloc(numbers.count * sizeof *graph->numbers);
    if (!graph->numbers) return OUT_OF_HOST_MEMORY();
    *n = numbers.count;
    return download_indices(scope, &numbers, numbers.cols, numbers.count, graph->numbers);
}

GrB_Info rows_for_numbers(Scope *scope, Parsed *edges, Parsed *listed, GrB_Type type, clgb_Graph *graph, Entries *e) {
    uint64_t largest = larger(edges->largest, listed->largest);
    GrB_Index n = 0;
    Buffer *sorted;
    Program *program;
    graph->is_signed = edges->has_negative || listed->has_negative;
    if (graph->is_signed) {
        if (largest > INT64_MAX)
            return BAD("some vertices are negative and some are 2^63 or more; add --names to read them as names");
        flip_signs(edges);
        flip_signs(listed);
        largest ^= sign_bit;
    }
    const uint64_t bound = largest + (largest < UINT64_MAX);
    Scope scratch = scope_nested(scope);
    TRY(scope_close(&scratch, find_vertices(&scratch, edges, listed, bound, graph, &n)));
    TRY(batches_upload(scope, edges->batch, type, bound, e));
    e->nrows = e->ncols = n;
    if (n == 0) return GrB_SUCCESS;
    TRY(indices_from_host(scope, &(HostIndices){graph->numbers, n, &sorted}, 1, &e->wide));
    for (GrB_Index row = 0; graph->is_signed && row < n; row++) graph->numbers[row] ^= sign_bit;
    TRY(program_for_width(scope, kernel_io_renumber, e->wide, &program));
    for (int end = 0; end < 2; end++)
        TRY(launch(scope, program, "renumber", tiles_of(e->count),
                   ARGS(IDX(e->count), IDX(n), BUF(sorted), BUF(end ? e->cols : e->rows))));
    return GrB_SUCCESS;
}

GrB_Info rows_for_names(Scope *scope, const Parsed *edges, const Names *names, GrB_Type type, clgb_Graph *graph,
                        Entries *e) {
    RankedNames ranked;
    Buffer *ranks;
    TRY(names_rank(scope, names, &ranked));
    graph->names = ranked.names;
    TRY(batches_upload(scope, edges->batch, type, ranked.codes, e));
    e->nrows = e->ncols = ranked.count;
    if (e->count == 0) return GrB_SUCCESS;
    TRY(indices_from_host(scope, &(HostIndices){ranked.ranks, ranked.codes, &ranks}, 1, &e->wide));
    TRY(array_gather(scope, e->wide, ranks, index_size(e->wide), e->rows, e->count, &e->rows));
    return array_gather(scope, e->wide, ranks, index_size(e->wide), e->cols, e->count, &e->cols);
}

GrB_Info separate_sides(Parsed *edges, uint64_t *last_source) {
    bool has_zero = false;
    *last_source = 0;
    for (const Batch *batch = edges->batch; batch; batch = batch->next)
        for (size_t k = 0; k < batch->count; k++) {
            *last_source = larger(*last_source, batch->rows[k]);
            has_zero |= batch->cols[k] == 0;
        }
    if (has_zero || edges->has_negative || edges->largest > GrB_INDEX_MAX)
        return BAD("each side of a bipartite list is numbered from 1 to 2^60 - 1");
    edges->largest += *last_source;
    for (Batch *batch = edges->batch; batch; batch = batch->next->next) {
        Batch *mirror = batch_new(batch->count, batch->value_size);
        if (!mirror) return OUT_OF_HOST_MEMORY();
        for (size_t k = 0; k < batch->count; k++) {
            mirror->rows[k] = batch->cols[k] += *last_source;
            mirror->cols[k] = batch->rows[k];
        }
        memcpy(mirror->values, batch->values, batch->count * batch->value_size);
        mirror->count = batch->count;
        mirror->next = batch->next;
        batch->next = mirror;
    }
    return GrB_SUCCESS;
}

GrB_Info name_sides(clgb_Graph *graph, GrB_Index n, uint64_t last_source) {
    const size_t longest = (size_t)snprintf(NULL, 0, "right:%" PRIu64, graph->numbers[n - 1]) + 1;
    graph->names = malloc(n * (sizeof *graph->names + longest));
    if (!graph->names) return OUT_OF_HOST_MEMORY();
    for (GrB_Index row = 0; row < n; row++) {
        const bool is_left = graph->numbers[row] <= last_source;
        graph->names[row] = (char *)(graph->names + n) + row * longest;
        snprintf(graph->names[row], longest, "%s:%" PRIu64, is_left ? "left" : "right",
                 graph->numbers[row] - (is_left ? 0 : last_source));
    }
    free(graph->numbers);
    graph->numbers = NULL;
    return GrB_SUCCESS;
}
