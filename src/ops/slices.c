#include "ops/slices.h"

#include "ops/hot_columns.h"
#include "primitives/array.h"
#include "primitives/scan.h"
#include "primitives/sort.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdlib.h>

enum { SHORTEST_PIECE = 16, LONGEST_PIECE = 128, WORD = sizeof(uint32_t) };

/* The rows' pieces, in the matrix's order. */
typedef struct {
    Program *program;
    uint32_t longest;
    uint64_t rows, count;
    const Buffer *row_targets;
    Buffer *row_firsts, *begins, *targets;
} Pieces;

void slices_prelude(Prelude *prelude, const Tuning *tuning, ColumnForm form) {
    static const char *const forms[] = {"COLUMNS_PLAIN", "COLUMNS_WINDOWED", "COLUMNS_HOT"};
    prelude_define(prelude, "COLUMNS", forms[form]);
    text_printf(prelude->settings, "#define SLICE_LANES %u\n#define WIDTH %u\n", tuning->slice_lanes,
                tuning->slice_width);
}

static GrB_Info builder_for(Scope *scope, const Entries *a, ColumnForm form, Program **program) {
    Prelude prelude;
    TRY(prelude_open(scope, false, &prelude));
    slices_prelude(&prelude, scope->context->tuning, form);
    prelude_bytes(&prelude, "Item", a->type->size);
    return program_get(scope, kernel_ops_slices, &prelude, program);
}

/* Long pieces leave less to add up afterwards; short ones keep a large device busy on a small matrix. */
static uint32_t longest_piece(clgb_Context context, uint64_t entries) {
    const uint64_t wanted = (uint64_t)context->info->compute_units * context->tuning->pieces_per_unit;
    uint32_t longest = LONGEST_PIECE;
    while (longest > SHORTEST_PIECE && entries / longest < wanted) longest /= 2;
    return longest;
}

static GrB_Info cut_rows(Scope *scope, const Entries *a, const SpmvPlan *plan, Pieces *p) {
    *p = (Pieces){.longest = longest_piece(scope->context, a->count),
                  .rows = plan->row_ends.count,
                  .row_targets = row_targets(plan)};
    Buffer *ends;
    TRY(builder_for(scope, a, COLUMNS_PLAIN, &p->program));
    TRY(selected_slots(scope, &plan->row_ends, &ends));
    TRY(buffer_new(scope, p->rows + 1, WORD, &p->row_firsts));
    TRY(launch(scope, p->program, "count_pieces", tiles_of(p->rows),
               ARGS(U32(p->rows), U32(p->longest), BUF(ends), BUF(p->row_firsts))));
    TRY(scan_and_read(scope, false, p->row_firsts, p->rows, &p->count));
    p->count = tiles_of(p->count) * TILE;
    TRY(buffer_new(scope, p->count + 1, WORD, &p->begins));
    TRY(buffer_new(scope, p->count, WORD, &p->targets));
    return launch(scope, p->program, "place_pieces", tiles_of(p->count + 1),
                  ARGS(U32(p->count), U32(p->rows), U32(p->longest), BUF(ends), BUF(p->row_firsts), BUF(p->row_targets),
                       BUF(p->begins), BUF(p->targets)));
}

/* As many as fit, if x is like the matrix in size; fewer where a compute unit has too little work to pay for them. */
static uint64_t hot_count(clgb_Context context, const Entries *a) {
    const uint64_t worthwhile = a->count / context->info->compute_units / ENTRIES_PER_HOT_VALUE;
    uint64_t hot = hot_group(context) ? hot_room(context) / larger(a->type->size, WORD) : 0;
    while (hot > worthwhile) hot /= 2; /* few distinct counts mean few programs */
    return hot;
}

/* Sets the form, and the columns to copy. */
static GrB_Info choose_columns(Scope *scope, const Entries *a, const Pieces *p, Slices *slices, Buffer **cols) {
    Buffer *answer;
    Status misfits;
    TRY(buffer_new(scope, tiles_of(p->count), (size_t)4 * WORD, &slices->buffers[COLUMN_KEY]));
    TRY(status_new(scope, UINT64_MAX, &answer));
    TRY(launch(scope, p->program, "find_windows", tiles_of(p->count),
               ARGS(BUF(p->begins), BUF(a->cols), BUF(slices->buffers[COLUMN_KEY]), BUF(answer))));
    TRY(status_read(answer, &misfits));
    *cols = a->cols;
    slices->form = COLUMNS_WINDOWED;
    if (!misfits.flags) return GrB_SUCCESS;
    HotColumns found;
    const uint64_t hot = hot_count(scope->context, a);
    TRY(find_hot_columns(scope, a, hot, &found));
    slices->form = found.hottest ? COLUMNS_HOT : COLUMNS_PLAIN;
    slices->buffers[COLUMN_KEY] = found.hottest;
    slices->hot = found.hottest ? hot : 0;
    if (found.hottest) *cols = found.codes;
    return GrB_SUCCESS;
}

/* Sorting within tiles keeps the neighbours of a mesh together. A power-law graph has no such order to keep, and the
 * longest pieces of the whole matrix go first, which evens out the work. */
static GrB_Info lay_out(Scope *scope, const Entries *a, const Pieces *p, const Buffer *cols, Slices *slices) {
    const uint32_t height = scope->context->tuning->slice_lanes * scope->context->tuning->slice_width;
    const uint64_t sorted_together = slices->form == COLUMNS_HOT ? p->count : TILE;
    Buffer **buffers = slices->buffers;
    Buffer *keys;
    Buffer *order = NULL;
    uint64_t steps;
    TRY(buffer_new(scope, p->count, WORD, &keys));
    TRY(launch(scope, p->program, "keys_from_lengths", tiles_of(p->count),
               ARGS(U32(p->count), U32(p->longest), U32(sorted_together), BUF(p->begins), BUF(keys))));
    TRY(sort_by_key(scope, false, p->count, p->count / sorted_together * (p->longest + 1), &keys, &order));
    TRY(array_gather(scope, false, p->targets, WORD, order, p->count, &buffers[PIECE_TARGETS]));
    TRY(buffer_new(scope, p->count, 1, &buffers[PIECE_LENGTHS]));
    TRY(buffer_new(scope, p->count / height + 1, WORD, &buffers[SLICE_STARTS]));
    TRY(launch(
        scope, p->program, "measure_slices", tiles_of(p->count),
        ARGS(U32(p->count), U32(p->longest), BUF(keys), BUF(buffers[PIECE_LENGTHS]), BUF(buffers[SLICE_STARTS]))));
    TRY(scan_and_read(scope, false, buffers[SLICE_STARTS], p->count / height, &steps));
    if (steps * height > INT32_MAX) return GrB_SUCCESS;

    Program *program;
    TRY(builder_for(scope, a, slices->form == COLUMNS_WINDOWED ? COLUMNS_WINDOWED : COLUMNS_PLAIN, &program));
    TRY(buffer_new(scope, steps * height, slices->form == COLUMNS_WINDOWED ? sizeof(uint16_t) : WORD,
                   &buffers[SLICED_COLS]));
    if (!a->iso) TRY(buffer_new(scope, steps * height, a->type->size, &buffers[SLICED_VALUES]));
    slices->pieces = p->count;
    return launch(scope, program, "fill_slices", tiles_of(p->count),
                  ARGS(U32(p->count), BUF(order), BUF(p->begins), BUF(buffers[SLICE_STARTS]), BUF(buffers[COLUMN_KEY]),
                       BUF(cols), BUF(a->values), BUF(buffers[SLICED_COLS]), BUF(buffers[SLICED_VALUES])));
}

static GrB_Info list_splits(Scope *scope, const Pieces *p, bool long_ones, Slices *slices) {
    Buffer *flags;
    Buffer *rows;
    Selection split;
    TRY(buffer_new(scope, p->rows, 1, &flags));
    TRY(launch(scope, p->program, "flag_splits", tiles_of(p->rows),
               ARGS(U32(p->rows), U32(long_ones), BUF(p->row_firsts), BUF(flags))));
    TRY(select_flagged(scope, false, flags, p->rows, &split));
    TRY(selected_slots(scope, &split, &rows));
    Buffer **list = &slices->buffers[long_ones ? LONG_SPLITS : SHORT_SPLITS];
    slices->splits[long_ones] = split.count;
    TRY(buffer_new(scope, split.count, (size_t)3 * WORD, list));
    return launch(scope, p->program, "describe_splits", tiles_of(split.count),
                  ARGS(U32(split.count), BUF(rows), BUF(p->row_firsts), BUF(p->row_targets), BUF(*list)));
}

static void slices_destroy(void *object) {
    Slices *slices = object;
    for (size_t i = 0; i < SLICE_BUFFERS; i++) release(slices->buffers[i]);
    free(slices);
}

static GrB_Info derive_slices(Scope *scope, Store *matrix, void **derived) {
    const Entries *a = &matrix->entries;
    const SpmvPlan *plan;
    Pieces pieces;
    Buffer *cols;
    Slices slices = {0};
    TRY(spmv_plan(scope, matrix, &plan));
    TRY(cut_rows(scope, a, plan, &pieces));
    TRY(choose_columns(scope, a, &pieces, &slices, &cols));
    TRY(lay_out(scope, a, &pieces, cols, &slices));
    TRY(list_splits(scope, &pieces, false, &slices));
    TRY(list_splits(scope, &pieces, true, &slices));

    Slices *kept = scope_new(scope, sizeof *kept, slices_destroy);
    if (!kept) return GrB_OUT_OF_MEMORY;
    if (slices.pieces) *kept = slices;
    shared_init(&kept->shared, slices_destroy);
    for (size_t i = 0; i < SLICE_BUFFERS; i++) retain(kept->buffers[i]);
    *derived = kept;
    return GrB_SUCCESS;
}

const Slices *slices_if_reused(Scope *scope, Store *matrix, uint32_t products_ahead) {
    const unsigned enough = scope->context->tuning->products_before_slicing;
    if (matrix->entries.wide) return NULL;
    if (atomic_load(&matrix->products) + products_ahead < enough) {
        atomic_fetch_add(&matrix->products, 1);
        return NULL;
    }
    atomic_store(&matrix->products, enough);
    void *derived;
    if (store_derived(scope, matrix, CACHE_SLICES, derive_slices, &derived) != GrB_SUCCESS) {
        atomic_store(&matrix->products, 0); /* no room for them now; the product can do without */
        return NULL;
    }
    const Slices *slices = derived;
    return slices->pieces ? slices : NULL;
}
