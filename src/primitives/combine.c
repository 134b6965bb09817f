#include "primitives/combine.h"

#include "primitives/align.h"
#include "primitives/array.h"
#include "primitives/late_count.h"
#include "primitives/scan.h"

#include "kernel_sources.h"

typedef struct {
    const Rule *rule;
    const Entries *left, *right, *driver;
    const Entries *first, *second; /* the patterns to align */
    KernelMask mask;
    bool patterns_decide, counts_late;
    Prelude prelude;
    Buffer *answer;
} Merge;

static GrB_Info read_count(const Merge *m, Entries *result) {
    Status status;
    if (m->counts_late) return GrB_SUCCESS;
    if (!is_guarded(m->rule->op)) return answer_read(m->answer, &result->count, sizeof result->count);
    TRY(status_read(m->answer, &status));
    result->count = status.total;
    return check_failure(m->rule->op, status.failures[0]);
}

#define OPERAND_OR_DRIVER(m, e) OPERAND_ARGS_AS(e, (e) == (m)->driver ? LAYOUT_ALIGNED : kernel_layout(e))
#define INPUT_ARGS(m, exchange, status)                                                                                \
    BUF((m)->driver ? row_array((m)->driver) : NULL), BUF((m)->driver ? (m)->driver->cols : NULL),                     \
        OPERAND_OR_DRIVER(m, (m)->left), OPERAND_OR_DRIVER(m, (m)->right), MASK_ARGS((m)->mask),                       \
        RULE_ARGS((m)->rule, exchange, status)
#define OUTPUT_ARGS(e) BUF(row_array(e)), BUF((e)->cols), BUF((e)->values), IDX(value_step(e))

/* The result has room for the worst case, so the one read comes last, where no kernel waits behind it. */
static GrB_Info merge_in_one_launch(Scope *scope, const Merge *m, uint64_t tiles, Entries *result) {
    const Exchange none = {0};
    Program *program;
    Posts posts;
    Prelude prelude = m->prelude;
    if (scope->context->is_nvidia) prelude.work_group = scope->context->tuning->small_merge_group;
    TRY(program_get(scope, kernel_primitives_combine_fused, &prelude, &program));
    TRY(posts_get(scope, &posts));
    TRY(list_arrays_new(scope, result));
    TRY(launch(scope, program, "merge", tiles,
               ARGS(INPUT_ARGS(m, none, m->answer), IDX(row_slots(m->first)), IDX(m->first->count), POSTS_ARGS(posts),
                    OUTPUT_ARGS(result))));
    return read_count(m, result);
}

/* Turns the tiles' counts into their places, and makes room for what the fill writes. */
static GrB_Info prepare_fill(Scope *scope, const Merge *m, Buffer *counts, uint64_t tiles, Entries *result,
                             Exchange *exchange, Failures *failures) {
    TRY(scan(scope, result->wide, counts, tiles, m->answer));
    TRY(read_count(m, result));
    TRY(list_arrays_new(scope, result));
    TRY(exchange_open(scope, m->rule, value_count(result), exchange));
    /* A map2 function has had its say already. */
    return failures_open(scope, m->rule->kind == RULE_MAP2 ? NULL : m->rule->op, NULL, result->count, failures);
}

static GrB_Info merge_serially(Scope *scope, const Merge *m, uint64_t tiles, Entries *result) {
    Program *program;
    Buffer *cuts;
    Buffer *verdicts = NULL;
    Buffer *bases;
    Exchange exchange = {0};
    Failures failures;
    Prelude prelude = m->prelude;
    prelude.work_group = 1;
    TRY(program_get(scope, kernel_primitives_combine_serial, &prelude, &program));
    TRY(cut_tiles(scope, m->first, m->second, &cuts));
    if (!m->patterns_decide) TRY(buffer_new(scope, tiles, TILE, &verdicts));
    TRY(buffer_new(scope, tiles + 1, index_size(result->wide), &bases));
#define WALK_ARGS(status) INPUT_ARGS(m, exchange, status), IDX(m->first->count), BUF(cuts), BUF(verdicts), BUF(bases)
    TRY(launch(scope, program, "count_tiles", tiles, ARGS(WALK_ARGS(m->answer))));
    TRY(prepare_fill(scope, m, bases, tiles, result, &exchange, &failures));
    TRY(launch_rule(scope, m->rule, &exchange, program, "fill", tiles,
                    ARGS(WALK_ARGS(failures.status), OUTPUT_ARGS(result))));
    return failures_check(&failures);
}

static GrB_Info merge_in_passes(Scope *scope, const Merge *m, uint64_t tiles, Entries *result) {
    Program *program;
    Alignment alignment;
    Exchange exchange = {0};
    TRY(program_get(scope, kernel_primitives_combine_sparse, &m->prelude, &program));
    TRY(alignment_open(scope, m->first, m->second, &alignment));
    if (m->patterns_decide)
        TRY(align(scope, m->first, m->second, rule_reach(m->rule) != CLGB_WHERE_BOTH, &alignment));
    else
        TRY(launch(scope, program, "align_and_decide", tiles,
                   ARGS(INPUT_ARGS(m, exchange, m->answer), ALIGNMENT_ARGS(alignment), IDX(m->first->count))));
    Failures failures;
    TRY(prepare_fill(scope, m, alignment.selection.bases, tiles, result, &exchange, &failures));
    TRY(launch_rule(scope, m->rule, &exchange, program, "fill", tiles,
                    ARGS(INPUT_ARGS(m, exchange, failures.status), ALIGNMENT_ARGS(alignment), OUTPUT_ARGS(result))));
    return failures_check(&failures);
}

/* OpenCL does not promise that one work-group can wait for another. NVIDIA starts them in order, and here has a
 * compute unit for each. */
static uint64_t most_fused_tiles(clgb_Context context) {
    return context->is_nvidia ? smaller(POSTS, context->info->compute_units) : 1;
}

static bool gives_one_value(const Rule *rule, const Entries *left, const Entries *right) {
    if (rule->kind == RULE_WRITE) return (left->count == 0 && right->iso) || (right->count == 0 && left->iso);
    return rule_reach(rule) == CLGB_WHERE_BOTH && left->iso && right->iso && !is_positional(rule);
}

GrB_Info combine_sparse(Scope *scope, const Rule *rule, const Entries *left, const Entries *right,
                        const Entries *driver, const Mask *mask, Entries *result) {
    static const Entries nothing = {0};
    const bool has_flags = is_flagged(left) || is_flagged(right);
    const uint64_t room = driver                                ? driver->count
                          : rule_reach(rule) == CLGB_WHERE_BOTH ? smaller(left->count, right->count)
                                                                : left->count + right->count;
    Merge m = {rule,
               left,
               right,
               driver,
               driver ? driver : left,
               driver ? &nothing : right,
               kernel_mask(mask),
               .patterns_decide = !driver && !mask->entries && rule->kind != RULE_MAP2 && !has_flags,
               .counts_late = rule->counts_late && suits_flags(scope->context, room) && !is_guarded(rule->op)};
    rule_prelude(rule, left, right, mask, &m.prelude);
    prelude_flag(&m.prelude, "HAS_DRIVER", driver != NULL);
    prelude_flag(&m.prelude, "HAS_FLAGS", has_flags);
    prelude_flag(&m.prelude, "PATTERNS_DECIDE", m.patterns_decide);
    prelude_layout(&m.prelude, m.first->layout);
    TRY(is_guarded(rule->op) ? status_new(scope, expected_failures(m.first->count + m.second->count), &m.answer)
                             : answer_new(scope, &m.answer));
    *result = (Entries){rule->result_type,
                        m.first->layout,
                        left->nrows,
                        left->ncols,
                        room,
                        left->wide,
                        .iso = gives_one_value(rule, left, right)};
    const uint64_t tiles = tiles_of(slots_to_align(m.first, m.second));
    const bool fused = tiles <= most_fused_tiles(scope->context) && !runs_on_host(rule->op);
    if (fused)
        TRY(merge_in_one_launch(scope, &m, tiles, result));
    else
        TRY((is_serial(scope->context) ? merge_serially : merge_in_passes)(scope, &m, tiles, result));
    if (m.counts_late) return count_late(scope, m.answer, driver, result);
    if (driver) share_if_whole(driver, result); /* later calls then find that the two line up */
    return GrB_SUCCESS;
}
