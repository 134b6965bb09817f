/* concat and split. Their descriptor has nothing to say. */
#include "algebra/prelude.h"
#include "ops/operand.h"
#include "primitives/scan.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/part.h"

#include "kernel_sources.h"

static GrB_Info check_grid(const void *tiles, GrB_Index m, GrB_Index n) {
    size_t count;
    if (m == 0 || n == 0 || __builtin_mul_overflow(m, n, &count))
        return FAIL(GrB_INVALID_VALUE, "there cannot be %" PRIu64 " x %" PRIu64 " tiles", m, n);
    REQUIRE(tiles, "the array of tiles");
    return GrB_SUCCESS;
}

static GrB_Index saturating_sum(GrB_Index a, GrB_Index b) { return a + b < a ? UINT64_MAX : a + b; }

static GrB_Info check_cover(const Container *whole, GrB_Index nrows, GrB_Index ncols) {
    return check_dimensions(whole, false, "the whole matrix, to fit its tiles,", nrows, ncols);
}

/* Reads the tiles, checks that they fit, and counts their entries. */
static GrB_Info read_tiles(Scope *scope, const Container *C, const GrB_Matrix *handles, GrB_Index m, GrB_Index n,
                           Entries *tiles, uint64_t *count) {
    GrB_Index nrows = 0;
    GrB_Index ncols = 0;
    for (size_t t = 0; t < m * n; t++) {
        Container *tile = container_as(scope, handles[t], RANK_MATRIX, false);
        Store *store;
        TRY(container_use(scope, tile, "a tile"));
        TRY(check_cast(C->shape.type, tile->shape.type, "a tile"));
        TRY(container_read(scope, tile, &store));
        tiles[t] = store->entries;
        TRY(check_dimensions(tile, false, "a tile", tiles[t - t % n].nrows, tiles[t % n].ncols));
        if (t % n == 0) nrows = saturating_sum(nrows, tiles[t].nrows);
        if (t < n) ncols = saturating_sum(ncols, tiles[t].ncols);
        *count += tiles[t].count;
    }
    return check_cover(C, nrows, ncols);
}

typedef struct {
    Program *program;
    const Entries *all;
    Buffer *next; /* for each row of a result in CSR, its length or its next free place; otherwise NULL */
    uint64_t at;  /* the entries of the earlier tiles */
    GrB_Index row, col;
} Placing;

static GrB_Info add_lengths(Scope *scope, const Placing *p, Entries tile) {
    TRY(convert_width(scope, &tile, p->all->wide));
    TRY(convert_layout(scope, &tile, LAYOUT_CSR));
    return launch(scope, p->program, "add_lengths", tiles_of(tile.nrows),
                  ARGS(IDX(tile.nrows), BUF(tile.offsets), IDX(p->row), BUF(p->next)));
}

static GrB_Info place_tile(Scope *scope, const Placing *p, Entries tile) {
    const Entries *all = p->all;
    TRY(convert_width(scope, &tile, all->wide));
    Entries by_rows = tile;
    if (p->next) TRY(convert_layout(scope, &by_rows, LAYOUT_CSR));
    TRY(convert_to_list(scope, &tile, all->wide));
    TRY(convert_type(scope, &tile, all->type));
    TRY(launch(scope, p->program, "place_tile", tiles_of(tile.count),
               ARGS(IDX(tile.count), BUF(tile.rows), BUF(tile.cols), BUF(tile.values), IDX(value_step(&tile)),
                    BUF(by_rows.offsets), BUF(p->next), IDX(p->at), IDX(p->row), IDX(p->col), BUF(all->rows),
                    BUF(all->cols), BUF(all->values))));
    return p->next ? add_lengths(scope, p, by_rows) : GrB_SUCCESS;
}

static GrB_Info for_tiles(const Scope *scope, const Entries *tiles, GrB_Index m, GrB_Index n, Placing p,
                          GrB_Info (*action)(Scope *, const Placing *, Entries)) {
    for (size_t t = 0; t < m * n; t++) {
        Scope one = scope_nested(scope);
        if (tiles[t].count) TRY(scope_close(&one, action(&one, &p, tiles[t])));
        const bool ends_row = t % n == n - 1;
        p.at += tiles[t].count;
        p.row += ends_row ? tiles[t].nrows : 0;
        p.col = ends_row ? 0 : p.col + tiles[t].ncols;
    }
    return GrB_SUCCESS;
}

/* One tile after another leaves each row's columns in order. Unless the tiles have fewer entries than rows, each entry
 * goes straight to its place; otherwise a stable sort by row takes it there. */
static GrB_Info concat(Scope *scope, Container *C, const GrB_Matrix *handles, GrB_Index m, GrB_Index n) {
    TRY(container_use(scope, C, "the output"));
    TRY(check_grid(handles, m, n));
    Entries all = C->shape;
    Entries *tiles = scope_array(scope, m * n, sizeof *tiles);
    if (!tiles) return GrB_OUT_OF_MEMORY;
    TRY(read_tiles(scope, C, handles, m, n, tiles, &all.count));
    if (all.count == 0) return container_clear(scope, C);

    Prelude prelude;
    Program *program;
    all.wide = needs_wide(scope, larger(larger(all.nrows, all.ncols), all.count));
    prelude_open(&prelude, all.wide);
    prelude_bytes(&prelude, "Item", all.type->size);
    TRY(program_get(scope, kernel_suitesparse_tiles, &prelude, &program));
    TRY(buffer_new(scope, all.count, index_size(all.wide), &all.cols));
    TRY(buffer_new(scope, all.count, all.type->size, &all.values));
    Placing placing = {program, .all = &all};
    if (all.nrows <= all.count / n) {
        all.layout = LAYOUT_CSR;
        TRY(buffer_new_zeroed(scope, all.nrows + 1, index_size(all.wide), &placing.next));
        TRY(for_tiles(scope, tiles, m, n, placing, add_lengths));
        TRY(scan(scope, all.wide, placing.next, all.nrows, NULL));
        TRY(buffer_copy(scope, placing.next, all.nrows + 1, index_size(all.wide), &all.offsets));
    } else {
        TRY(buffer_new(scope, all.count, index_size(all.wide), &all.rows));
    }
    TRY(for_tiles(scope, tiles, m, n, placing, place_tile));
    if (n > 1 && all.rows) TRY(sort_entries(scope, &all, true));
    return container_write(scope, C, &all);
}

static GrB_Info cut_tile(Scope *scope, Container *A, LookUp region, const Hints *hints, Container **tile) {
    Entries e;
    TRY(part_extract(scope, A, &region, &e));
    TRY(container_from(scope, &e, tile));
    (*tile)->hints = *hints;
    return GrB_SUCCESS;
}

static GrB_Info cut_band(Scope *scope, Container *A, IndexList rows, GrB_Index n, const GrB_Index *widths,
                         Container **tiles) {
    const GrB_Index ncols = A->shape.ncols;
    Container *source = A;
    if (rows.count > container_size(A)) { /* each tile would visit every entry */
        Entries band;
        TRY(part_extract(scope, A, &(LookUp){.rows = rows, .cols = index_range(0, ncols, ncols)}, &band));
        TRY(container_scratch(scope, &band, &source));
        rows = index_range(0, rows.count, rows.count);
    }
    for (GrB_Index j = 0, col = 0; j < n; col += widths[j++]) {
        Scope one = scope_nested(scope);
        TRY(scope_close(&one, cut_tile(&one, source, (LookUp){.rows = rows, .cols = index_range(col, widths[j], ncols)},
                                       &A->hints, &tiles[j])));
    }
    return GrB_SUCCESS;
}

static GrB_Index total_of(const GrB_Index *lengths, GrB_Index count) {
    GrB_Index total = 0;
    for (GrB_Index k = 0; k < count; k++) total = saturating_sum(total, lengths[k]);
    return total;
}

static GrB_Info split(Scope *scope, GrB_Matrix *tiles, GrB_Index m, GrB_Index n, const GrB_Index *heights,
                      const GrB_Index *widths, Container *A) {
    TRY(check_grid(tiles, m, n));
    for (size_t t = 0; t < m * n; t++) tiles[t] = NULL;
    TRY(container_use(scope, A, "the input"));
    REQUIRE(heights && widths, "an array of the tiles' dimensions");
    TRY(check_cover(A, total_of(heights, m), total_of(widths, n)));
    GrB_Info info = GrB_SUCCESS;
    for (GrB_Index i = 0, row = 0; i < m && info == GrB_SUCCESS; row += heights[i++]) {
        Scope one = scope_nested(scope);
        info = scope_close(&one, cut_band(&one, A, index_range(row, heights[i], A->shape.nrows), n, widths,
                                          (Container **)&tiles[i * n]));
    }
    for (size_t t = 0; t < m * n && info != GrB_SUCCESS; t++) GrB_Matrix_free(&tiles[t]);
    return info;
}

GrB_Info GxB_Matrix_concat(GrB_Matrix C, const GrB_Matrix *tiles, GrB_Index m, GrB_Index n, GrB_Descriptor desc) {
    (void)desc;
    RETURN_SCOPED(C, concat(&scope, WRITTEN(C), tiles, m, n));
}

GrB_Info GxB_Matrix_split(GrB_Matrix *tiles, GrB_Index m, GrB_Index n, const GrB_Index *heights,
                          const GrB_Index *widths, GrB_Matrix A, GrB_Descriptor desc) {
    (void)desc;
    RETURN_SCOPED(NULL, split(&scope, tiles, m, n, heights, widths, CONTAINER(A)));
}
