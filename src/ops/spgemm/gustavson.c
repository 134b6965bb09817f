/* The product row by row (Gustavson). Each row goes to the cheapest kernel that can take it. */
#include "algebra/prelude.h"
#include "ops/spgemm/sorted_rows.h"
#include "primitives/array.h"
#include "primitives/failures.h"
#include "primitives/late_count.h"
#include "primitives/scan.h"
#include "runtime/status.h"
#include "storage/convert.h"

#include "kernel_sources.h"

/* The first pass counts each row's entries into `starts`. Its programs know no operators, so all products share them.
 */
typedef struct {
    GrB_Type start; /* wide enough for the sum of the lengths */
    Buffer *starts;
    const Entries *c; /* NULL in the first pass */
    Buffer *status;
} Pass;

typedef struct {
    const char *source, *name;
    unsigned team; /* the work-items that share a row; 0 for a whole group */
} RowKernel;

/* The entries of a row that gather in local memory before a warp writes them out; or 0. */
static unsigned stage_for(clgb_Context context, const Entries *c) {
    const unsigned stage = context->tuning->merge_stage;
    const uint64_t bytes = context->work_group * (stage + 1) * (sizeof(uint32_t) + c->type->size);
    return has_warps(context, context->work_group) && !c->wide && bytes < context->info->local_memory_bytes ? stage : 0;
}

/* Adds the bin's own settings to the prelude. */
static RowKernel kernel_for(clgb_Context context, const MatrixProduct *p, Bin bin, const Entries *c, Prelude *prelude) {
    switch (bin) {
    case MERGE_FEW:
    case MERGE_MANY:
        prelude_number(prelude, "WAYS", bin == MERGE_FEW ? FEW_WAYS : MANY_WAYS);
        prelude_number(prelude, "STAGE", c ? stage_for(context, c) : 0);
        prelude_flag(prelude, "SERIAL", is_serial(context));
        return (RowKernel){kernel_ops_spgemm_merge, "merge_rows", 1};
    case GATHER:
        prelude->work_group = gathering_group(context);
        prelude_define(prelude, "TEAM_KIND", has_warps(context, prelude->work_group) ? "TEAM_WARP" : "TEAM_GROUP");
        prelude_type(prelude, "Key", index_type(p->a.wide || (c && p->b.ncols > UINT32_MAX >> TERM_BITS)));
        prelude_number(prelude, "TERM_BITS", TERM_BITS);
        return (RowKernel){kernel_ops_spgemm_gather, "gather_rows", GATHERING_TEAM};
    case SWEEP_WAYS: return (RowKernel){kernel_ops_spgemm_sweep_ways, "sweep_ways", 0};
    case SWEEP_TERMS:
        prelude->work_group = context->tuning->sweeping_group;
        return (RowKernel){kernel_ops_spgemm_sweep_terms, "sweep_terms", 0};
    default: {
        const BatchSize size = batch_size(context, bin, p->semiring.add->ztype);
        prelude->work_group = size.work_group;
        prelude_number(prelude, "CAPACITY", size.capacity);
        return (RowKernel){kernel_ops_spgemm_rank, "rank_row", 0};
    }
    }
}

static GrB_Info launch_bin(Scope *scope, const MatrixProduct *p, const Bins *bins, Bin bin, const Pass *pass) {
    const Entries *c = pass->c;
    Prelude prelude;
    Program *program;
    prelude_open(&prelude, p->a.wide);
    prelude_type(&prelude, "Start", pass->start);
    prelude_flag(&prelude, "FILLS", c != NULL);
    if (c) prelude_semiring(&prelude, p->semiring, p->a.type, p->b.type);
    const RowKernel kernel = kernel_for(scope->context, p, bins->is_ranked[bin] ? RANK_MEDIUM : bin, c, &prelude);
    TRY(program_get(scope, kernel.source, &prelude, &program));
#define MATRIX_ARGS(e) BUF((e).offsets), BUF((e).cols), BUF(c ? (e).values : NULL), IDX(value_step(&(e)))
    const uint64_t rows = bins->counts[bin];
    return launch(scope, program, kernel.name,
                  kernel.team ? groups_for_items(scope, program, rows * kernel.team) : rows,
                  ARGS(IDX(rows), BIN_ARGS(bins, bin), MATRIX_ARGS(p->a), MATRIX_ARGS(p->b), U32(p->b.ncols),
                       BUF(pass->starts), BUF(c ? c->cols : NULL), BUF(c ? c->values : NULL), BUF(pass->status)));
}

static GrB_Info run_pass(Scope *scope, const MatrixProduct *p, const Bins *bins, const Pass *pass) {
    for (Bin bin = SORT; bin-- > 0;)
        if (bins->counts[bin]) TRY(launch_bin(scope, p, bins, bin, pass));
    return GrB_SUCCESS;
}

/* Room for a short product, whose count may then be read later; or 0. */
static uint64_t room_for(const Scope *scope, const MatrixProduct *p, const Bins *bins) {
    const uint64_t room = smaller(bins->most_terms, p->a.nrows * p->b.ncols);
    const bool may_wait = may_defer(scope->context) && !p->mask.store && !semiring_is_guarded(p->semiring) &&
                          !bins->counts[SORT] && p->a.wide == needs_wide(scope, bins->most_terms);
    return may_wait && room <= scope->context->tuning->most_uncounted_slots ? room : 0;
}

GrB_Info gustavson(Scope *scope, const MatrixProduct *product, Entries *c) {
    MatrixProduct p = *product;
    Entries sorted = no_entries(&p.a, p.semiring.add->ztype);
    Bins bins;
    Failures failures;
    Buffer *answer;
    TRY(sort_into_bins(scope, &p, &bins));
    if (bins.counts[SORT] > p.a.nrows / 2) return expand_sort_compress(scope, &p, c);
    const bool has_wide_starts = p.a.wide || needs_wide(scope, bins.most_terms);
    Pass pass = {.start = index_type(has_wide_starts)};
    TRY(buffer_new(scope, p.a.nrows + 1, pass.start->size, &pass.starts));
    TRY(run_pass(scope, &p, &bins, &pass));
    if (bins.counts[SORT]) TRY(make_sorted_rows(scope, &p, &bins, pass.start, pass.starts, &sorted));
    const uint64_t room = room_for(scope, &p, &bins);
    uint64_t count = room;
    TRY(answer_new(scope, &answer));
    TRY(scan(scope, has_wide_starts, pass.starts, p.a.nrows, answer));
    if (!room) TRY(answer_read(answer, &count, sizeof count));

    TRY(convert_to_one_width(scope, (Entries *[]){&p.a, &p.b, &sorted, NULL}, count));
    *c = (Entries){p.semiring.add->ztype, LAYOUT_CSR, p.a.nrows, p.b.ncols, count, p.a.wide, .offsets = pass.starts};
    TRY(buffer_new(scope, count, index_size(c->wide), &c->cols));
    TRY(buffer_new(scope, count, c->type->size, &c->values));
    TRY(failures_open(scope, p.semiring.multiply, p.semiring.add, UINT64_MAX, &failures));
    pass.c = c;
    pass.status = failures.status;
    TRY(run_pass(scope, &p, &bins, &pass));
    if (sorted.count) TRY(place_sorted_rows(scope, &sorted, pass.start, c));
    TRY(array_cast(scope, index_type(c->wide), pass.start, c->nrows + 1, &c->offsets));
    return room ? count_late(scope, answer, NULL, c) : failures_check(&failures);
}
