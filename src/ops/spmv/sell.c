#include "ops/spmv/sell.h"

#include "ops/spmv/sell_records.h"
#include "primitives/array.h"
#include "primitives/scan.h"
#include "primitives/selection.h"
#include "primitives/sort.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdlib.h>

enum { WORD = sizeof(uint32_t) };

/* The rows' pieces, in the matrix's order. */
typedef struct {
    Program *program;
    uint32_t longest;
    uint64_t rows, count;
    const Buffer *row_targets;
    Buffer *row_firsts, *begins, *keys, *targets;
} Pieces;

void sell_prelude(Prelude *prelude, const Tuning *tuning) {
    prelude_number(prelude, "SLICE_LANES", tuning->slice_lanes);
    prelude_number(prelude, "WIDTH", tuning->slice_width);
}

static GrB_Info builder_for(Scope *scope, const Entries *a, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, false);
    sell_prelude(&prelude, scope->context->tuning);
    prelude_bytes(&prelude, "Item", a->type->size);
    return program_get(scope, kernel_ops_spmv_sell, &prelude, program);
}

static GrB_Info cut_rows(Scope *scope, const Entries *a, const SpmvPlan *plan, Pieces *p) {
    Buffer *ends;
    *p = (Pieces){.longest = longest_piece(scope->context->tuning, scope->context->info->compute_units, a->count,
                                           plan->survey.run),
                  .rows = plan->filled_rows,
                  .row_targets = plan->by_rank ? NULL : plan->row_ids};
    TRY(builder_for(scope, a, &p->program));
    TRY(list_row_ends(scope, a, plan, &ends));
    TRY(buffer_new(scope, p->rows + 1, WORD, &p->row_firsts));
    TRY(launch(scope, p->program, "count_pieces", tiles_of(p->rows),
               ARGS(U32(p->rows), U32(p->longest), BUF(ends), BUF(p->row_firsts))));
    TRY(scan_and_read(scope, false, p->row_firsts, p->rows, &p->count));
    p->count = tiles_of(p->count) * TILE;
    TRY(buffer_new(scope, p->count + 1, WORD, &p->begins));
    TRY(buffer_new(scope, p->count + 1, WORD, &p->keys));
    TRY(buffer_new(scope, p->count, WORD, &p->targets));
    return launch(scope, p->program, "place_pieces", tiles_of(p->count + 1),
                  ARGS(U32(p->count), U32(p->rows), U32(p->longest), BUF(ends), BUF(p->row_firsts), BUF(p->row_targets),
                       BUF(p->begins), BUF(p->keys), BUF(p->targets)));
}

static GrB_Info window_tiles(Scope *scope, const Entries *a, const Pieces *p, Sell *sell) {
    Buffer *answer;
    Status found;
    TRY(buffer_new(scope, tiles_of(p->count), (size_t)4 * WORD, &sell->buffers[TILE_WINDOWS]));
    TRY(status_new(scope, tiles_of(p->count), &answer));
    TRY(launch(scope, p->program, "window_tiles", tiles_of(p->count),
               ARGS(BUF(p->begins), BUF(a->cols), BUF(sell->buffers[TILE_WINDOWS]), BUF(answer))));
    TRY(status_read(answer, &found));
    sell->has_near = found.flags & FOUND_NEAR;
    sell->has_far = found.flags & FOUND_FAR;
    if (!sell->has_near) sell->buffers[TILE_WINDOWS] = NULL;
    return GrB_SUCCESS;
}

/* Sorting within tiles keeps the neighbours of a mesh together. */
static GrB_Info lay_out(Scope *scope, const Entries *a, const Pieces *p, Sell *sell) {
    const uint32_t height = scope->context->tuning->slice_lanes * scope->context->tuning->slice_width;
    Buffer **buffers = sell->buffers;
    Buffer *keys = p->keys;
    Buffer *order = NULL;
    uint64_t steps;
    uint64_t units;
    TRY(sort_by_key(scope, false, p->count, tiles_of(p->count) * (p->longest + 1), &keys, &order));
    TRY(array_gather(scope, false, p->targets, WORD, order, p->count, &buffers[PIECE_TARGETS]));
    TRY(array_gather(scope, false, p->begins, WORD, order, p->count, &buffers[PIECE_BEGINS]));
    TRY(buffer_new(scope, p->count, 1, &buffers[PIECE_LENGTHS]));
    TRY(buffer_new(scope, p->count / height + 1, WORD, &buffers[SLICE_STARTS]));
    TRY(buffer_new(scope, p->count / height + 1, WORD, &buffers[COLUMN_STARTS]));
    TRY(launch(scope, p->program, "measure_slices", tiles_of(p->count),
               ARGS(U32(p->count), U32(p->longest), U32(sell->run), BUF(keys), BUF(buffers[PIECE_BEGINS]), BUF(a->cols),
                    BUF(buffers[TILE_WINDOWS]), BUF(buffers[PIECE_LENGTHS]), BUF(buffers[SLICE_STARTS]),
                    BUF(buffers[COLUMN_STARTS]))));
    TRY(scan_and_read(scope, false, buffers[SLICE_STARTS], p->count / height, &steps));
    if (steps * height > INT32_MAX) return FAIL(GrB_OUT_OF_MEMORY, "the slices would have over 2^31 slots");
    TRY(scan_and_read(scope, false, buffers[COLUMN_STARTS], p->count / height, &units));

    TRY(buffer_new(scope, units * height, sizeof(uint16_t), &buffers[SLICED_COLS]));
    sell->pieces = p->count;
    sell->slots = steps * height;
    return launch(scope, p->program, "fill_columns", tiles_of(p->count),
                  ARGS(U32(p->count), U32(sell->run), BUF(buffers[PIECE_BEGINS]), BUF(buffers[PIECE_LENGTHS]),
                       BUF(buffers[SLICE_STARTS]), BUF(buffers[COLUMN_STARTS]), BUF(buffers[TILE_WINDOWS]),
                       BUF(a->cols), BUF(buffers[SLICED_COLS])));
}

static GrB_Info list_splits(Scope *scope, const Pieces *p, bool long_ones, Sell *sell) {
    Buffer *flags;
    Buffer *rows;
    Selection split;
    TRY(buffer_new(scope, p->rows, 1, &flags));
    TRY(launch(scope, p->program, "flag_splits", tiles_of(p->rows),
               ARGS(U32(p->rows), U32(long_ones), BUF(p->row_firsts), BUF(flags))));
    TRY(select_flagged(scope, false, flags, p->rows, &split));
    TRY(selected_slots(scope, &split, &rows));
    Buffer **list = &sell->buffers[long_ones ? LONG_SPLITS : SHORT_SPLITS];
    sell->splits[long_ones] = split.count;
    TRY(buffer_new(scope, split.count, sizeof(Split), list));
    return launch(scope, p->program, "describe_splits", tiles_of(split.count),
                  ARGS(U32(split.count), BUF(rows), BUF(p->row_firsts), BUF(p->row_targets), BUF(*list)));
}

static void sell_destroy(void *object) {
    Sell *sell = object;
    for (size_t i = 0; i < SLICE_BUFFERS; i++) release(sell->buffers[i]);
    free(sell);
}

static GrB_Info derive_sell(Scope *scope, Store *matrix, void **derived) {
    const Entries *a = &matrix->entries;
    const SpmvPlan *plan;
    Pieces pieces;
    TRY(spmv_plan(scope, matrix, &plan));
    Sell sell = {.run = plan->survey.run};
    TRY(cut_rows(scope, a, plan, &pieces));
    TRY(window_tiles(scope, a, &pieces, &sell));
    TRY(lay_out(scope, a, &pieces, &sell));
    TRY(list_splits(scope, &pieces, false, &sell));
    TRY(list_splits(scope, &pieces, true, &sell));

    Sell *kept = scope_new(scope, sizeof *kept, sell_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    *kept = sell;
    shared_init(&kept->shared, sell_destroy);
    for (size_t i = 0; i < SLICE_BUFFERS; i++) retain(kept->buffers[i]);
    *derived = kept;
    return GrB_SUCCESS;
}

static GrB_Info derive_form(Scope *scope, Store *matrix, void **derived) {
    const Entries *a = &matrix->entries;
    void *found;
    TRY(pattern_derived(scope, matrix, CACHE_SELL, derive_sell, &found));
    if (a->iso) return form_new(scope, found, a->values, derived);
    const Sell *sell = found;
    Buffer *const *buffers = sell->buffers;
    Program *program;
    Buffer *values;
    TRY(builder_for(scope, a, &program));
    TRY(buffer_new(scope, sell->slots, a->type->size, &values));
    TRY(launch(scope, program, "fill_values", tiles_of(sell->pieces),
               ARGS(U32(sell->pieces), BUF(buffers[PIECE_BEGINS]), BUF(buffers[PIECE_LENGTHS]),
                    BUF(buffers[SLICE_STARTS]), BUF(a->values), BUF(values))));
    return form_new(scope, found, values, derived);
}

GrB_Info sell_of(Scope *scope, Store *matrix, const Form **form) {
    void *derived;
    TRY(store_derived(scope, matrix, CACHE_SELL, derive_form, &derived));
    *form = derived;
    return GrB_SUCCESS;
}
