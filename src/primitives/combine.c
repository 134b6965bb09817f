#include "primitives/combine.h"

#include "primitives/align.h"
#include "primitives/scan.h"
#include "runtime/status.h"

#include "kernel_sources.h"

/* Up to here the result gets room for the worst case, and each tile adds up the counts before it. That saves the
 * scan, and moves the one read to the end, where no kernel waits behind it. */
enum { UNSCANNED_TILES = 64 };

enum { FLAG_ABSENT = 1 };

static GrB_Info read_count(const Rule *rule, Buffer *answer, Entries *result) {
    Status status;
    TRY(status_read(answer, &status));
    result->count = status.total;
    return rule_check_failure(rule, status.failure);
}

static GrB_Info allocate(Scope *scope, Entries *result) {
    const size_t index = index_size(result->wide);
    if (result->layout == LAYOUT_CSR) TRY(buffer_new(scope, result->nrows + 1, index, &result->offsets));
    if (result->layout == LAYOUT_COO) TRY(buffer_new(scope, result->count, index, &result->rows));
    TRY(buffer_new(scope, result->count, index, &result->cols));
    return buffer_new(scope, value_count(result), result->type->size, &result->values);
}

GrB_Info combine_sparse(Scope *scope, const Rule *rule, const Entries *left, const Entries *right,
                        const Entries *driver, const Mask *mask, Entries *result) {
    const bool both = rule_reach(rule) == CLGB_WHERE_BOTH;
    const Entries *first = driver ? driver : left;
    const Entries *second = driver ? &(const Entries){0} : right;
    Prelude prelude;
    Program *program;
    Alignment alignment;
    Buffer *answer;
    TRY(rule_prelude(scope, rule, left, right, mask, &prelude));
    prelude_flag(&prelude, "HAS_DRIVER", driver != NULL);
    prelude_layout(&prelude, first->layout);
    TRY(program_get(scope, kernel_primitives_combine_sparse, &prelude, &program));
    TRY(status_new(scope, &answer));
    TRY(align(scope, first, second, !both, &alignment));

    const uint64_t tiles = alignment.selection.tiles;
    const KernelMask admitted = kernel_mask(mask);
    Exchange exchange = {0};
#define INPUT_ARGS                                                                                                     \
    BUF(alignment.cuts), BUF(alignment.words), BUF(first->rows), BUF(first->cols),                 \
        OPERAND_ARGS_AS(left, left == driver ? LAYOUT_ALIGNED : left->layout),                                         \
        OPERAND_ARGS_AS(right, right == driver ? LAYOUT_ALIGNED : right->layout), MASK_ARGS(admitted),                 \
        RULE_ARGS(rule, exchange), SELECTION_ARGS(alignment.selection), BUF(answer)

    const bool patterns_decide = !driver && !mask->entries && rule->kind != RULE_MAP2;
    if (!patterns_decide) TRY(launch(scope, program, "decide", tiles, ARGS(INPUT_ARGS)));

    *result = (Entries){rule->result_type, first->layout, first->nrows, first->ncols, first->count + second->count,
                        first->wide, .iso = both && left->iso && right->iso};
    const bool scanned = tiles > UNSCANNED_TILES;
    if (scanned) {
        TRY(scan(scope, first->wide, alignment.selection.bases, tiles, answer));
        TRY(read_count(rule, answer, result));
    }
    TRY(allocate(scope, result));
    TRY(exchange_open(scope, rule, value_count(result), &exchange));
    TRY(launch_rule(scope, rule, &exchange, program, "fill", tiles,
                    ARGS(INPUT_ARGS, U32(scanned), BUF(result->offsets ? result->offsets : result->rows),
                         BUF(result->cols), BUF(result->values), IDX(value_step(result)))));
    return scanned ? GrB_SUCCESS : read_count(rule, answer, result);
}

static bool is_uniform(const Entries *e) { return e->count == 0 || (e->layout == LAYOUT_FULL && e->iso); }

static bool reaches_all(const Rule *rule, const Entries *left, const Entries *right) {
    const int full = (left->layout == LAYOUT_FULL) + (right->layout == LAYOUT_FULL);
    return full >= (rule_reach(rule) == CLGB_WHERE_BOTH ? 2 : 1);
}

GrB_Info combine_dense(Scope *scope, const Rule *rule, const Entries *left, const Entries *right, const Mask *mask,
                       Entries *result) {
    Prelude prelude;
    Program *program;
    Exchange exchange;
    Buffer *answer = NULL;
    TRY(rule_prelude(scope, rule, left, right, mask, &prelude));
    TRY(program_get(scope, kernel_primitives_combine_dense, &prelude, &program));

    /* Where all positions are alike, one stands for all. */
    *result = (Entries){rule->result_type, LAYOUT_BITMAP, 1, left->ncols, COUNT_UNKNOWN, left->wide,
                        .iso = !mask->entries && is_uniform(left) && is_uniform(right)};
    const uint64_t positions = value_count(result);
    bool full = !mask->entries && rule->kind != RULE_MAP2 && reaches_all(rule, left, right);
    if (!full) TRY(buffer_new(scope, positions, 1, &result->present));
    if (rule->kind == RULE_MAP2) TRY(status_new(scope, &answer));
    TRY(buffer_new(scope, positions, result->type->size, &result->values));
    TRY(exchange_open(scope, rule, positions, &exchange));
    const KernelMask admitted = kernel_mask(mask);
    TRY(launch_rule(scope, rule, &exchange, program, "combine", tiles_of(positions),
                    ARGS(IDX(positions), OPERAND_ARGS(left), OPERAND_ARGS(right), MASK_ARGS(admitted),
                         RULE_ARGS(rule, exchange), BUF(answer), BUF(result->present), BUF(result->values))));
    if (answer) {
        Status status;
        TRY(status_read(answer, &status));
        TRY(rule_check_failure(rule, status.failure));
        full = !(status.flags & FLAG_ABSENT);
    }
    if (full) {
        result->layout = LAYOUT_FULL;
        result->count = result->ncols;
        result->present = NULL;
    } else if (result->iso) {
        *result = no_entries(result, result->type);
    }
    return GrB_SUCCESS;
}
