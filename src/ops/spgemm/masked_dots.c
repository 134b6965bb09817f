/* The product where the mask lists the result, so that time and memory follow the mask. */
#include "algebra/prelude.h"
#include "ops/spgemm/dots.h"
#include "ops/spgemm/product.h"
#include "primitives/expand.h"
#include "storage/build.h"
#include "storage/convert.h"
#include "storage/filter.h"

#include "kernel_sources.h"

enum { LARGEST_QUEUED_SUM = 64 }; /* a group has one for each warp in local memory */

typedef struct {
    Semiring semiring;
    Entries a, b_transposed;
    Entries pairs;  /* of rows, for row_at. One that is cut stands once for each piece */
    Buffer *pieces; /* NULL if none is cut */
    uint64_t piece_length;
} Dots;

#define PAIR_ARGS(d)                                                                                                   \
    IDX((d)->pairs.count), IDX((d)->pairs.nrows), U32((d)->pairs.layout), BUF(row_array(&(d)->pairs)),                 \
        BUF((d)->pairs.cols)
#define ROW_ARGS(d) IDX((d)->piece_length), OPERAND_ARGS(&(d)->a), OPERAND_ARGS(&(d)->b_transposed)

/* A `work_group` of 0 is the context's. */
static GrB_Info dots_program(Scope *scope, Dots *d, size_t work_group, Program **program) {
    Prelude prelude;
    TRY(convert_to_one_width(scope, (Entries *[]){&d->a, &d->b_transposed, &d->pairs, NULL}, 0));
    prelude_open(&prelude, d->pairs.wide);
    prelude.work_group = work_group;
    prelude_semiring(&prelude, d->semiring, d->a.type, d->b_transposed.type);
    prelude_flag(&prelude, "ANY_ORDER", folds_in_any_order(d->semiring.add));
    prelude_flag(&prelude, "A_IS_DENSE", is_dense_matrix(&d->a));
    return program_get(scope, kernel_ops_spgemm_masked_dots, &prelude, program);
}

/* A bound on the shorter row of any pair. It is not made tighter than `harmless`, since that may take a read. */
static GrB_Info bound_pairs(Scope *scope, const MatrixProduct *p, uint64_t harmless, uint64_t *bound) {
    Store *const stores[] = {p->b_store, p->a_store};
    *bound = smaller(slot_count(&p->a), p->b.count);
    for (size_t i = 0; i < 2 && *bound > harmless && stores[i]->pattern; i++) {
        uint64_t longest;
        TRY(bound_row_length(scope, stores[i], &longest));
        *bound = smaller(*bound, longest);
    }
    return GrB_SUCCESS;
}

static uint64_t shortest_queued(const Tuning *tuning, uint64_t pairs) {
    return WHOLE_WARP_ROW + pairs / tuning->pairs_per_queued_entry;
}

/* A pair must not take longer than all the others, which work side by side. With warps, a whole group can share one. */
static GrB_Info choose_sharing(Scope *scope, const MatrixProduct *p, uint64_t pairs, bool *queues, bool *cuts) {
    const clgb_Context context = scope->context;
    const Tuning *tuning = context->tuning;
    const bool can_queue = has_warps(context, context->work_group) && pairs <= UINT32_MAX &&
                           p->semiring.add->ztype->size <= LARGEST_QUEUED_SUM;
    const uint64_t for_one =
        (uint64_t)tuning->free_dot_pieces * tuning->dot_piece + pairs / tuning->pairs_per_free_entry;
    const uint64_t harmless = can_queue ? for_one * tuning->queued_per_shared : for_one;
    uint64_t bound;
    TRY(bound_pairs(scope, p, for_one, &bound));
    *cuts = bound > harmless;
    *queues = can_queue && !*cuts && bound >= larger(tuning->shortest_worth_queue, shortest_queued(tuning, pairs));
    return GrB_SUCCESS;
}

/* Pieces grow until they are not many more than the pairs, so that memory still follows the mask. */
static GrB_Info cut_into_pieces(Scope *scope, Dots *d) {
    const uint64_t spare = scope->context->tuning->spare_dot_pieces;
    Program *program;
    Spans spans;
    Expansion listed;
    TRY(convert_to_list(scope, &d->pairs, false));
    TRY(dots_program(scope, d, 0, &program));
    TRY(spans_new(scope, d->pairs.count, &spans));
    for (d->piece_length = scope->context->tuning->dot_piece;;) {
        TRY(launch(scope, program, "count_dot_pieces", tiles_of(d->pairs.count),
                   ARGS(PAIR_ARGS(d), ROW_ARGS(d), SPANS_ARGS(spans))));
        TRY(spans_count(scope, &spans));
        if (spans.pairs <= d->pairs.count + spare) break;
        d->piece_length *= divide_up(spans.pairs - d->pairs.count, spare);
    }
    TRY(expand(scope, &spans, 0, spans.pairs, d->pairs.wide, &listed));
    d->pieces = listed.positions;
    d->pairs.iso = true; /* the mask's values are of no more use */
    return keep_listed(scope, &d->pairs, listed.sources, listed.wide, listed.count);
}

/* A warp takes its long pairs in turn, so where those would not fill the device it gets fewer. */
static unsigned spread_for(clgb_Context context, const Dots *d) {
    const unsigned most_spread = d->pieces ? 5 : 3;
    const bool are_long = d->pieces || (slot_count(&d->a) / d->a.nrows >= LONG_ROW &&
                                        d->b_transposed.count / d->b_transposed.nrows >= LONG_ROW);
    const uint64_t lanes = (uint64_t)context->info->compute_units * context->tuning->teams_per_unit * WARP;
    unsigned spread = 0;
    while (are_long && has_warps(context, context->work_group) && spread < most_spread &&
           d->pairs.count << spread < lanes)
        spread++;
    return spread;
}

static GrB_Info multiply_queued(Scope *scope, Dots *d, const Buffer *queue, const Buffer *status, const Entries *c) {
    const clgb_Context context = scope->context;
    Program *program;
    TRY(dots_program(scope, d, context->tuning->small_merge_group, &program));
    return launch(scope, program, "multiply_queued_dots",
                  smaller(c->count, (uint64_t)context->info->compute_units * context->tuning->queue_groups_per_unit),
                  ARGS(PAIR_ARGS(d), OPERAND_ARGS(&d->a), OPERAND_ARGS(&d->b_transposed), BUF(status), BUF(c->present),
                       BUF(c->values), BUF(queue)));
}

GrB_Info masked_dots(Scope *scope, const MatrixProduct *p, Entries *c) {
    const GrB_Type type = p->semiring.add->ztype;
    Dots d = {p->semiring, p->a, .b_transposed = p->b};
    const Tuning *tuning = scope->context->tuning;
    bool queues = false;
    bool cuts = false;
    TRY(convert_to_one_width(scope, (Entries *[]){&d.a, &d.b_transposed, c, NULL}, 0));
    d.pairs = *c;
    if (c->count) {
        TRY(convert_for_row_at(scope, &d.pairs));
        TRY(choose_sharing(scope, p, c->count, &queues, &cuts));
    }
    if (cuts) {
        TRY(cut_into_pieces(scope, &d));
        *c = d.pairs;
    }
    if (c->count == 0) {
        *c = no_entries(c, type);
        return GrB_SUCCESS;
    }
    Program *program;
    Failures failures;
    Buffer *queue = NULL;
    TRY(dots_program(scope, &d, 0, &program));
    TRY(failures_open(scope, p->semiring.multiply, p->semiring.add, UINT64_MAX, &failures));
    TRY(buffer_new(scope, c->count, 1, &c->present));
    if (queues) TRY(buffer_new(scope, QUEUE_LENGTHS + c->count, sizeof(uint32_t), &queue));
    if (queues) TRY(buffer_fill(queue, 0, 0, QUEUE_LENGTHS * sizeof(uint32_t)));
    TRY(buffer_new(scope, c->count, type->size, &c->values));
    c->type = type;
    c->iso = false;
    const unsigned spread = spread_for(scope->context, &d);
    TRY(launch(scope, program, "multiply_dots", divide_up(c->count << spread, LANES),
               ARGS(PAIR_ARGS(&d), BUF(d.pieces), U32(spread), ROW_ARGS(&d), BUF(failures.status), BUF(c->present),
                    BUF(c->values), BUF(queue), IDX(shortest_queued(tuning, c->count)),
                    IDX(tuning->dot_piece + c->count / tuning->pairs_per_shared_entry))));
    if (queues) TRY(multiply_queued(scope, &d, queue, failures.status, c));
    TRY(failures_check(&failures));
    if (!cuts) return GrB_SUCCESS;
    TRY(compact_flagged(scope, c, COUNT_UNKNOWN));
    const Operator add = regrouping(p->semiring.add);
    return c->count ? fold_repeats(scope, c, &add) : GrB_SUCCESS;
}
