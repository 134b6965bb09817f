/* A narrow product over a long inner dimension, such as a Gram matrix. The rows of A are cut into pieces, each with a
 * dense row of sums. */
#include "algebra/prelude.h"
#include "ops/spgemm/product.h"
#include "primitives/failures.h"
#include "storage/convert.h"

#include "kernel_sources.h"

enum { LARGEST_SMALL_SUM = 64, SHARES = 128, SHARES_OF_LARGE_SUMS = 8, SHORTEST_SHARE = 8 };

/* The pieces. A row has a column for every `stride` of its entries, and all rows have the same bands. */
typedef struct {
    uint64_t stride, width, bands;
} Grid;

/* A piece has at least an entry for each of its sums, unless all of those are so few that they stay in the cache. */
static Grid grid_for(const Tuning *tuning, const Entries *a, uint64_t b_cols, GrB_Type sum) {
    const uint64_t cached_bytes = (uint64_t)tuning->cache_kilobytes << 9; /* the operands have the other half */
    const uint64_t for_sums = smaller(b_cols, a->count / divide_up(cached_bytes, b_cols * (sum->size + 1)));
    const uint64_t length =
        larger(larger(tuning->shortest_split_piece, for_sums), a->count / tuning->most_split_pieces);
    const uint64_t bands = larger(1, a->count / length / (a->nrows * tuning->pieces_per_band));
    return (Grid){length * bands, a->count / (length * bands) + a->nrows, bands};
}

/* Who folds one piece: a warp or a group of as many, with the sums in local memory; or one work-item. */
static size_t choose_team(clgb_Context context, GrB_Type sum, uint64_t b_cols, Prelude *prelude) {
    enum { FEWEST_COLUMNS = 128, BYTES_PER_LANE = 24 }; /* besides its term, in the Room of the kernel */
    const Tuning *tuning = context->tuning;
    const uint64_t columns = larger(FEWEST_COLUMNS, UINT64_C(1) << bits_for(b_cols));
    const uint64_t buckets = smaller(columns, tuning->split_buckets);
    const uint64_t room = columns * (sum->size + 1) + buckets * sizeof(uint32_t) + WARP * (BYTES_PER_LANE + sum->size);
    const uint64_t teams = context->info->local_memory_bytes / room;
    if (context->work_group < WARP || teams == 0) {
        prelude_define(prelude, "TEAM_KIND", "TEAM_SOLO");
        return 1;
    }
    const bool warps = has_warps(context, WARP);
    prelude->work_group = warps ? smaller(tuning->work_group, teams * WARP) : WARP;
    prelude_define(prelude, "TEAM_KIND", warps ? "TEAM_WARP" : "TEAM_GROUP");
    prelude_number(prelude, "COLUMNS", columns);
    prelude_number(prelude, "BUCKETS", buckets);
    return WARP;
}

GrB_Info split_k(Scope *scope, const MatrixProduct *p, Entries *c) {
    const Entries *a = &p->a;
    const Entries *b = &p->b;
    const GrB_Type type = p->semiring.add->ztype;
    const Grid grid = grid_for(scope->context->tuning, a, b->ncols, type);
    const uint64_t pieces = grid.width * grid.bands;
    const uint64_t shares = type->size > LARGEST_SMALL_SUM ? SHARES_OF_LARGE_SUMS : SHARES;
    const uint64_t strips = divide_up(b->ncols * divide_up(grid.bands, SHORTEST_SHARE), shares);
    Prelude prelude;
    Program *program;
    Failures failures;
    Buffer *found;
    Buffer *sums;
    prelude_open(&prelude, a->wide);
    prelude_semiring(&prelude, p->semiring, a->type, b->type);
    prelude_number(&prelude, "SHARES", shares);
    prelude_number(&prelude, "SHORTEST_SHARE", SHORTEST_SHARE);
    const size_t team = choose_team(scope->context, type, b->ncols, &prelude);
    TRY(program_get(scope, kernel_ops_spgemm_split_k, &prelude, &program));
    TRY(failures_open(scope, p->semiring.multiply, p->semiring.add, UINT64_MAX, &failures));
    TRY(bitmap_result_new(scope, p, c));
    TRY(buffer_new(scope, pieces * b->ncols, 1, &found));
    TRY(buffer_new(scope, pieces * b->ncols, type->size, &sums));
    TRY(launch(scope, program, "fold_pieces", groups_for_items(scope, program, pieces * team),
               ARGS(IDX(a->nrows), IDX(b->ncols), IDX(grid.stride), IDX(grid.width), IDX(grid.bands), BUF(a->offsets),
                    BUF(a->cols), BUF(a->values), IDX(value_step(a)), BUF(b->offsets), BUF(b->cols), BUF(b->values),
                    IDX(value_step(b)), BUF(failures.status), BUF(found), BUF(sums))));
    TRY(launch(scope, program, "add_pieces", grid.width * strips,
               ARGS(IDX(a->nrows), IDX(b->ncols), IDX(grid.stride), IDX(strips), IDX(grid.bands), BUF(a->offsets),
                    BUF(found), BUF(sums), BUF(failures.status), BUF(c->present), BUF(c->values))));
    return failures_check(&failures);
}
