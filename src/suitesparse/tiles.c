/* concat and split. Their descriptor has nothing to say. */
#include "algebra/prelude.h"
#include "ops/operand.h"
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
    uint64_t at;
    GrB_Index row, col;
} Corner;

static GrB_Info place_tile(Scope *scope, Program *program, Entries tile, Corner corner, const Entries *all) {
    if (tile.count == 0) return GrB_SUCCESS;
    TRY(convert_to_list(scope, &tile, all->wide));
    TRY(convert_type(scope, &tile, all->type));
    return launch(scope, program, "place_tile", tiles_of(tile.count),
                  ARGS(IDX(tile.count), BUF(tile.rows), BUF(tile.cols), BUF(tile.values), IDX(value_step(&tile)),
                       IDX(corner.at), IDX(corner.row), IDX(corner.col), BUF(all->rows), BUF(all->cols),
                       BUF(all->values)));
}

/* One tile after another leaves each row's columns in order, so a stable sort by row is all that remains. */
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
    TRY(prelude_open(scope, all.wide, &prelude));
    prelude_bytes(&prelude, "Item", all.type->size);
    TRY(program_get(scope, kernel_suitesparse_tiles, &prelude, &program));
    TRY(buffer_new(scope, all.count, index_size(all.wide), &all.rows));
    TRY(buffer_new(scope, all.count, index_size(all.wide), &all.cols));
    TRY(buffer_new(scope, all.count, all.type->size, &all.values));
    Corner corner = {0};
    for (size_t t = 0; t < m * n; t++) {
        Scope one = scope_nested(scope);
        TRY(scope_close(&one, place_tile(&one, program, tiles[t], corner, &all)));
        const bool ends_row = t % n == n - 1;
        corner = (Corner){corner.at + tiles[t].count, corner.row + (ends_row ? tiles[t].nrows : 0),
                          ends_row ? 0 : corner.col + tiles[t].ncols};
    }
    if (n > 1) TRY(sort_entries(scope, &all, true));
    return container_write(scope, C, &all);
}

static GrB_Info cut_tile(Scope *scope, Container *band, IndexList cols, const Hints *hints, Container **tile) {
    Entries e;
    const GrB_Index height = band->shape.nrows;
    TRY(part_extract(scope, band, &(LookUp){.rows = index_range(0, height, height), .cols = cols}, &e));
    TRY(container_from(scope, &e, tile));
    (*tile)->hints = *hints;
    return GrB_SUCCESS;
}

static GrB_Info cut_band(Scope *scope, Container *A, IndexList rows, GrB_Index n, const GrB_Index *widths,
                         Container **tiles) {
    const GrB_Index ncols = A->shape.ncols;
    Entries e;
    Container *band;
    TRY(part_extract(scope, A, &(LookUp){.rows = rows, .cols = index_range(0, ncols, ncols)}, &e));
    TRY(container_scratch(scope, &e, &band));
    for (GrB_Index j = 0, col = 0; j < n; col += widths[j++]) {
        Scope one = scope_nested(scope);
        TRY(scope_close(&one, cut_tile(&one, band, index_range(col, widths[j], ncols), &A->hints, &tiles[j])));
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
