/* The product row by row (Gustavson). Each row goes to the cheapest method that can take it. */
#include "algebra/prelude.h"
#include "ops/spgemm/product.h"
#include "primitives/array.h"
#include "primitives/failures.h"
#include "primitives/scan.h"
#include "storage/convert.h"

#include "kernel_sources.h"

/* kernels/ops/spgemm/bins.cl has the same order. */
typedef enum { MERGE_FEW, MERGE_MANY, GATHER, SWEEP, METHODS } Method;

/* Rows of B that one work-item can merge in its registers. */
static const unsigned ways[] = {[MERGE_FEW] = 8, [MERGE_MANY] = 32};

/* A team has a lane for each of those, and sorts up to eight terms a lane. */
enum { TEAM = 32, TERM_BITS = 8 };
enum { WINDOW = 1 << 16 }; /* columns, as in kernels/ops/spgemm/sweep.cl */

typedef struct {
    uint64_t count;
    bool wide;
    Buffer *rows; /* NULL if it has them all */
} Bin;

/* Without warps, a team is a whole group. */
static size_t gathering_group(clgb_Context context) {
    return has_warps(context, context->work_group) ? context->work_group : TEAM;
}

/* The most terms that a team can take; 0 if there are no teams. */
static unsigned longest_gather(clgb_Context context, Semiring semiring) {
    const uint64_t teams = gathering_group(context) / TEAM;
    const uint64_t bytes = teams * (2 * sizeof(uint64_t) + semiring.add->ztype->size) << TERM_BITS;
    return context->work_group >= TEAM && bytes <= context->info->local_memory_bytes ? 1U << TERM_BITS : 0;
}

static GrB_Info sort_into_bins(Scope *scope, Semiring semiring, const Entries *a, const Entries *b, Bin bins[METHODS]) {
    const Tuning *tuning = scope->context->tuning;
    Program *program;
    Buffer *flags[METHODS];
    Buffer *answer;
    Status used;
    TRY(program_for_width(scope, kernel_ops_spgemm_bins, a->wide, &program));
    /* A sweep has a fixed cost for each window. */
    const uint64_t longest_scattered_merge = smaller(tuning->longest_merge, divide_up(b->ncols, WINDOW) << TERM_BITS);
    const uint64_t groups = divide_up(a->nrows, scope->context->work_group);
    TRY(status_new(scope, groups, &answer));
    for (Method method = 0; method < METHODS; method++) TRY(buffer_new(scope, a->nrows, 1, &flags[method]));
    TRY(launch(scope, program, "choose_methods", groups,
               ARGS(IDX(a->nrows), BUF(a->offsets), BUF(a->cols), BUF(b->offsets), U32(ways[MERGE_FEW]),
                    U32(ways[MERGE_MANY]), U32(tuning->longest_merge), U32(longest_scattered_merge),
                    U32(tuning->shortest_gather), U32(longest_gather(scope->context, semiring)), BUF(answer),
                    BUF(flags[MERGE_FEW]), BUF(flags[MERGE_MANY]), BUF(flags[GATHER]), BUF(flags[SWEEP]))));
    TRY(status_read(answer, &used));
    for (Method method = 0; method < METHODS; method++) {
        bins[method] = (Bin){used.flags == 1U << method ? a->nrows : 0, a->wide, NULL};
        if (bins[method].count || !(used.flags >> method & 1)) continue;
        Selection chosen;
        TRY(select_flagged(scope, a->wide, flags[method], a->nrows, &chosen));
        TRY(selected_slots(scope, &chosen, &bins[method].rows));
        bins[method].count = chosen.count;
    }
    return GrB_SUCCESS;
}

/* One group sweeps a row, and passes over its entries in A once for each window. So neither operand's row may hold
 * more than a group's share of the entries, or a window's. */
static GrB_Info check_balance(Scope *scope, Store *a, Store *b, bool *balanced) {
    enum { GROUPS_PER_UNIT = 4, FREE_LENGTH = 1 << 17 };
    const uint64_t groups = (uint64_t)scope->context->info->compute_units * GROUPS_PER_UNIT;
    const uint64_t share = larger(a->entries.count, b->entries.count) / larger(groups, b->entries.ncols / WINDOW);
    uint64_t longest_of_a;
    uint64_t longest_of_b;
    TRY(bound_row_length(scope, a, &longest_of_a));
    TRY(bound_row_length(scope, b, &longest_of_b));
    *balanced = larger(longest_of_a, longest_of_b) <= FREE_LENGTH + share;
    return GrB_SUCCESS;
}

/* The entries of a row that gather in local memory before a warp writes them out; or 0. */
static unsigned stage_for(clgb_Context context, const Entries *c) {
    const unsigned stage = context->tuning->merge_stage;
    const uint64_t bytes = context->work_group * (stage + 1) * (sizeof(uint32_t) + c->type->size);
    return has_warps(context, context->work_group) && !c->wide && bytes < context->info->local_memory_bytes ? stage : 0;
}

typedef struct {
    const char *source, *name;
    uint64_t rows_per_group;
} RowKernel;

/* Adds the method's own settings to the prelude. */
static RowKernel kernel_for(clgb_Context context, const MatrixProduct *p, Method method, const Entries *c,
                            Prelude *prelude) {
    if (method == SWEEP) return (RowKernel){kernel_ops_spgemm_sweep, "sweep_row", 1};
    if (method != GATHER) {
        text_printf(prelude->settings, "#define WAYS %u\n#define STAGE %u\n", ways[method],
                    c ? stage_for(context, c) : 0);
        prelude_flag(prelude, "SERIAL", is_serial(context));
        return (RowKernel){kernel_ops_spgemm_merge, "merge_rows", context->work_group};
    }
    prelude->work_group = gathering_group(context);
    prelude_define(prelude, "TEAM_KIND", has_warps(context, prelude->work_group) ? "TEAM_WARP" : "TEAM_GROUP");
    prelude_type(prelude, "Key", index_type(p->a.wide || (c && p->b.ncols > UINT32_MAX >> TERM_BITS)));
    text_printf(prelude->settings, "#define TERM_BITS %d\n", TERM_BITS);
    return (RowKernel){kernel_ops_spgemm_gather, "gather_rows", prelude->work_group / TEAM};
}

/* With no `c`, counts each row's entries into `lengths`. That program knows no operators, so all products share it. */
static GrB_Info launch_bin(Scope *scope, const MatrixProduct *p, Method method, Bin bin, const Buffer *lengths,
                           const Entries *c, const Buffer *status) {
    if (bin.count == 0) return GrB_SUCCESS;
    Prelude prelude;
    Program *program;
    TRY(array_cast(scope, index_type(p->a.wide), index_type(bin.wide), bin.count, &bin.rows));
    TRY(prelude_open(scope, p->a.wide, &prelude));
    prelude_flag(&prelude, "FILLS", c != NULL);
    if (c) prelude_semiring(&prelude, p->semiring, p->a.type, p->b.type);
    const RowKernel kernel = kernel_for(scope->context, p, method, c, &prelude);
    TRY(program_get(scope, kernel.source, &prelude, &program));
#define MATRIX_ARGS(e) BUF((e).offsets), BUF((e).cols), BUF(c ? (e).values : NULL), IDX(value_step(&(e)))
    return launch(scope, program, kernel.name, divide_up(bin.count, kernel.rows_per_group),
                  ARGS(IDX(bin.count), BUF(bin.rows), MATRIX_ARGS(p->a), MATRIX_ARGS(p->b), U32(p->b.ncols),
                       BUF(lengths), BUF(c ? c->cols : NULL), BUF(c ? c->values : NULL), BUF(status)));
}

GrB_Info gustavson(Scope *scope, const MatrixProduct *product, Entries *c, bool *done) {
    MatrixProduct p = *product;
    Bin bins[METHODS];
    Buffer *lengths; /* of 64 bits, so that their sum cannot wrap */
    Failures failures;
    uint64_t count;
    TRY(sort_into_bins(scope, p.semiring, &p.a, &p.b, bins));
    *done = true;
    if (bins[SWEEP].count) TRY(check_balance(scope, p.a_store, p.b_store, done));
    if (!*done) return GrB_SUCCESS;
    TRY(buffer_new(scope, p.a.nrows + 1, sizeof(uint64_t), &lengths));
    for (Method method = METHODS; method-- > 0;) TRY(launch_bin(scope, &p, method, bins[method], lengths, NULL, NULL));
    TRY(scan_and_read(scope, true, lengths, p.a.nrows, &count));

    TRY(convert_to_one_width(scope, (Entries *[]){&p.a, &p.b, NULL}, count));
    *c = (Entries){p.semiring.add->ztype, LAYOUT_CSR, p.a.nrows, p.b.ncols, count, p.a.wide, .offsets = lengths};
    TRY(buffer_new(scope, count, index_size(c->wide), &c->cols));
    TRY(buffer_new(scope, count, c->type->size, &c->values));
    TRY(failures_open(scope, p.semiring.multiply, p.semiring.add, UINT64_MAX, &failures));
    for (Method method = METHODS; method-- > 0;)
        TRY(launch_bin(scope, &p, method, bins[method], lengths, c, failures.status));
    TRY(array_cast(scope, index_type(c->wide), &type_UINT64, c->nrows + 1, &c->offsets));
    return failures_check(&failures);
}
