#include "ops/slices.h"

#include "ops/panels.h"
#include "primitives/array.h"
#include "primitives/scan.h"
#include "primitives/sort.h"
#include "runtime/status.h"
#include "storage/convert.h"

#include "kernel_sources.h"

#include <stdlib.h>

enum { SHORTEST_PIECE = 16, LONGEST_PIECE = 128, LONGEST_PANEL_PIECE = 64, WORD = sizeof(uint32_t) };

/* The rows' pieces, in the matrix's order. */
typedef struct {
    Program *program;
    uint32_t longest;
    uint64_t rows, count;
    const Buffer *row_targets;
    Runs runs;
    HotColumns hot;
    Buffer *row_firsts, *begins, *keys, *targets;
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

static GrB_Info cut_runs(Scope *scope, Pieces *p) {
    const Runs *runs = &p->runs;
    Buffer *run_firsts;
    TRY(buffer_new(scope, runs->count + 1, WORD, &run_firsts));
    TRY(launch(scope, p->program, "count_pieces", tiles_of(runs->count),
               ARGS(U32(runs->count), U32(p->longest), BUF(runs->ends), BUF(runs->by_row), BUF(run_firsts))));
    TRY(scan_and_read(scope, false, run_firsts, runs->count, &p->count));
    p->row_firsts = run_firsts;
    if (runs->rows) {
        /* Each row's first run is what its offset would be, were the runs the entries of a matrix. */
        Entries by_row = {.layout = LAYOUT_COO, p->rows, 1, runs->count, .rows = runs->rows};
        TRY(convert_layout(scope, &by_row, LAYOUT_CSR));
        TRY(array_gather(scope, false, run_firsts, WORD, by_row.offsets, p->rows + 1, &p->row_firsts));
    }
    p->count = tiles_of(p->count) * TILE;
    TRY(buffer_new(scope, p->count + 1, WORD, &p->begins));
    TRY(buffer_new(scope, p->count + 1, WORD, &p->keys));
    TRY(buffer_new(scope, p->count, WORD, &p->targets));
    return launch(scope, p->program, "place_pieces", tiles_of(p->count + 1),
                  ARGS(U32(p->count), U32(runs->count), U32(p->longest), U32(runs->rows ? p->hot.panels - 1 : 0),
                       BUF(runs->ends), BUF(runs->by_row), BUF(runs->rows), BUF(runs->entry_panels), BUF(run_firsts),
                       BUF(p->row_firsts), BUF(p->row_targets), BUF(p->begins), BUF(p->keys), BUF(p->targets)));
}

static GrB_Info cut_rows(Scope *scope, const Entries *a, const SpmvPlan *plan, Pieces *p) {
    *p = (Pieces){.longest = longest_piece(scope->context, a->count),
                  .rows = plan->row_ends.count,
                  .row_targets = row_targets(plan),
                  .runs.count = plan->row_ends.count};
    TRY(builder_for(scope, a, COLUMNS_PLAIN, &p->program));
    TRY(selected_slots(scope, &plan->row_ends, &p->runs.ends));
    return cut_runs(scope, p);
}

/* A panel is as wide as fits, or narrower where a compute unit has too little work to pay for it. */
static HotColumns panels_for(clgb_Context context, const Entries *a, size_t x_size) {
    const uint64_t entries_per_unit = a->count / context->info->compute_units;
    uint64_t width = hot_group(context) ? hot_room(context) / larger(x_size, WORD) : 0;
    while (width > entries_per_unit / ENTRIES_PER_HOT_VALUE) width /= 2; /* few distinct widths mean few programs */
    uint64_t panels = entries_per_unit < context->tuning->entries_for_panels ? 1 : MOST_PANELS;
    while (panels > 1 && 2 * panels * width > a->ncols) panels /= 2; /* every product must pack these columns */
    return (HotColumns){width, .panels = panels};
}

/* Sets the form, and cuts the rows again if it has several panels. */
static GrB_Info choose_columns(Scope *scope, Store *matrix, const SpmvPlan *plan, Pieces *p, Slices *slices) {
    const Entries *a = &matrix->entries;
    Buffer *answer;
    Status misfits;
    TRY(buffer_new(scope, tiles_of(p->count), (size_t)4 * WORD, &slices->buffers[COLUMN_KEY]));
    TRY(status_new(scope, UINT64_MAX, &answer));
    TRY(launch(scope, p->program, "find_windows", tiles_of(p->count),
               ARGS(BUF(p->begins), BUF(a->cols), BUF(slices->buffers[COLUMN_KEY]), BUF(answer))));
    TRY(status_read(answer, &misfits));
    slices->form = COLUMNS_WINDOWED;
    if (!misfits.flags) return GrB_SUCCESS;
    p->hot = panels_for(scope->context, a, atomic_load(&matrix->x_size));
    TRY(find_hot_columns(scope, a, &p->hot));
    slices->form = p->hot.hottest ? COLUMNS_HOT : COLUMNS_PLAIN;
    slices->buffers[COLUMN_KEY] = p->hot.hottest;
    if (!p->hot.hottest) return GrB_SUCCESS;
    slices->panel_width = p->hot.width;
    slices->panels = p->hot.panels;
    if (p->hot.panels == 1) return GrB_SUCCESS;
    TRY(sort_into_panels(scope, a, plan, &p->hot, &p->runs));
    p->longest = (uint32_t)smaller(p->longest, LONGEST_PANEL_PIECE); /* a panel has few slices to deal out */
    return cut_runs(scope, p);
}

static GrB_Info list_jobs(Scope *scope, const Pieces *p, const Buffer *sorted_keys, Slices *slices) {
    PanelStart starts[MOST_PANELS + 1];
    Buffer *found;
    TRY(buffer_new(scope, slices->panels + 1, sizeof *starts, &found));
    TRY(launch(scope, p->program, "find_panel_starts", 1,
               ARGS(U32(slices->panels), U32(p->count), U32(p->longest), BUF(sorted_keys),
                    BUF(slices->buffers[SLICE_STARTS]), BUF(found))));
    TRY(buffer_read(found, 0, starts, (slices->panels + 1) * sizeof *starts));
    return share_out_panels(scope, &p->hot, starts, &slices->jobs, &slices->buffers[PANEL_JOBS]);
}

/* Sorting within tiles keeps the neighbours of a mesh together. A power-law graph has no such order to keep, and the
 * longest pieces of a whole panel go first, which evens out the work. */
static GrB_Info lay_out(Scope *scope, const Entries *a, const Pieces *p, Slices *slices) {
    const uint32_t height = scope->context->tuning->slice_lanes * scope->context->tuning->slice_width;
    const bool is_hot = slices->form == COLUMNS_HOT;
    Buffer **buffers = slices->buffers;
    Buffer *keys = p->keys;
    Buffer *order = NULL;
    uint64_t steps;
    if (!is_hot)
        TRY(launch(scope, p->program, "class_by_tile", tiles_of(p->count),
                   ARGS(U32(p->count), U32(p->longest), BUF(keys))));
    TRY(sort_by_key(scope, false, p->count, (is_hot ? slices->panels : tiles_of(p->count)) * (p->longest + 1), &keys,
                    &order));
    TRY(array_gather(scope, false, p->targets, WORD, order, p->count, &buffers[PIECE_TARGETS]));
    TRY(buffer_new(scope, p->count, 1, &buffers[PIECE_LENGTHS]));
    TRY(buffer_new(scope, p->count / height + 1, WORD, &buffers[SLICE_STARTS]));
    TRY(launch(
        scope, p->program, "measure_slices", tiles_of(p->count),
        ARGS(U32(p->count), U32(p->longest), BUF(keys), BUF(buffers[PIECE_LENGTHS]), BUF(buffers[SLICE_STARTS]))));
    TRY(scan_and_read(scope, false, buffers[SLICE_STARTS], p->count / height, &steps));
    if (steps * height > INT32_MAX) return GrB_SUCCESS;
    if (is_hot) TRY(list_jobs(scope, p, keys, slices));

    Program *program;
    TRY(builder_for(scope, a, slices->form == COLUMNS_WINDOWED ? COLUMNS_WINDOWED : COLUMNS_PLAIN, &program));
    TRY(buffer_new(scope, steps * height, slices->form == COLUMNS_WINDOWED ? sizeof(uint16_t) : WORD,
                   &buffers[SLICED_COLS]));
    if (!a->iso) TRY(buffer_new(scope, steps * height, a->type->size, &buffers[SLICED_VALUES]));
    slices->pieces = p->count;
    return launch(scope, program, "fill_slices", tiles_of(p->count),
                  ARGS(U32(p->count), BUF(order), BUF(p->begins), BUF(buffers[PIECE_LENGTHS]),
                       BUF(buffers[SLICE_STARTS]), BUF(buffers[COLUMN_KEY]), BUF(is_hot ? p->hot.codes : a->cols),
                       BUF(p->runs.entries), BUF(a->values), BUF(buffers[SLICED_COLS]), BUF(buffers[SLICED_VALUES])));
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
    Slices slices = {0};
    TRY(spmv_plan(scope, matrix, &plan));
    TRY(cut_rows(scope, a, plan, &pieces));
    TRY(choose_columns(scope, matrix, plan, &pieces, &slices));
    TRY(lay_out(scope, a, &pieces, &slices));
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

const Slices *slices_if_reused(Scope *scope, Store *matrix, GrB_Type x_type, uint32_t products_ahead) {
    const unsigned enough = scope->context->tuning->products_before_slicing;
    if (matrix->entries.wide) return NULL;
    if (atomic_load(&matrix->products) + products_ahead < enough) {
        atomic_fetch_add(&matrix->products, 1);
        return NULL;
    }
    atomic_store(&matrix->products, enough);
    atomic_store(&matrix->x_size, x_type->size);
    void *derived;
    if (store_derived(scope, matrix, CACHE_SLICES, derive_slices, &derived) != GrB_SUCCESS) {
        atomic_store(&matrix->products, 0); /* no room for them now; the product can do without */
        return NULL;
    }
    const Slices *slices = derived;
    return slices->pieces ? slices : NULL;
}
