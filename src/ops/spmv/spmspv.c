/* The product of a sparse vector and a matrix, for any semiring. */
#include "ops/spmv/push.h"
#include "primitives/late_count.h"
#include "primitives/scan.h"
#include "primitives/selection.h"
#include "primitives/sort.h"
#include "storage/convert.h"
#include "storage/lines.h"

#include "kernel_sources.h"

enum { PART = 32 }; /* where a column's terms cover an aligned stretch of this many, it is folded apart */

/* The stable sort keeps each result's terms in the order of the inner index. The result has room for the worst case,
 * so its count may be read later. */
GrB_Info spmspv(Scope *scope, Semiring semiring, const Frontier *frontier, const StoredMask *stored_mask, Entries *t) {
    const bool wide = frontier->a.wide;
    const uint64_t ncols = frontier->a.ncols;
    const uint64_t size = frontier->x.nrows * ncols;
    KernelMask mask;
    Prelude prelude;
    Program *program;
    Failures failures;
    TRY(view_mask(scope, stored_mask, wide, &mask));
    prelude_open(&prelude, wide);
    prelude_semiring(&prelude, semiring, frontier->a.type, frontier->x.type);
    prelude_flag(&prelude, "GUARDED", semiring_is_guarded(semiring));
    prelude_number(&prelude, "PART", PART);
    TRY(program_get(scope, kernel_ops_spmv_spmspv, &prelude, &program));
    TRY(failures_open(scope, semiring.multiply, semiring.add, frontier->slots, &failures));

    Buffer *cols;
    Buffer *terms;
    Buffer *order = NULL;
    TRY(buffer_new(scope, frontier->slots, index_size(wide), &cols));
    TRY(buffer_new(scope, frontier->slots, t->type->size, &terms));
    TRY(launch(scope, program, "list_terms", divide_up(frontier->slots, LANES),
               ARGS(IDX(frontier->slots), IDX(frontier->stride), SPANS_ARGS(frontier->spans), IDX(frontier->x.nrows),
                    IDX(ncols), IDX(size), OPERAND_ARGS(&frontier->a), OPERAND_ARGS(&frontier->x), MASK_ARGS(mask),
                    BUF(failures.status), BUF(cols), BUF(terms))));
    TRY(sort_by_key(scope, wide, frontier->slots, size + (frontier->stride > 0), &cols, &order));

    Selection firsts;
    Buffer *parts;
    Buffer *answer;
    t->wide = wide;
    TRY(selection_new(scope, wide, tiles_of(frontier->slots), &firsts));
    TRY(buffer_new(scope, frontier->slots / PART, t->type->size, &parts));
    TRY(buffer_new(scope, smaller(frontier->slots, size), index_size(wide), &t->cols));
    TRY(buffer_new(scope, smaller(frontier->slots, size), t->type->size, &t->values));
    TRY(answer_new(scope, &answer));
#define SORTED_ARGS IDX(frontier->slots), BUF(cols), BUF(order), BUF(terms), BUF(failures.status)
    TRY(launch(scope, program, "select_columns", firsts.tiles,
               ARGS(SORTED_ARGS, IDX(ncols), IDX(size), MASK_ARGS(mask), BUF(parts), SELECTION_ARGS(firsts))));
    TRY(scan(scope, wide, firsts.bases, firsts.tiles, answer));
    TRY(launch(scope, program, "fold_columns", divide_up(frontier->slots, LANES),
               ARGS(SORTED_ARGS, BUF(parts), SELECTION_ARGS(firsts), BUF(t->cols), BUF(t->values))));
    t->count = smaller(frontier->slots, size);
    if (suits_flags(scope->context, t->count) && !semiring_is_guarded(semiring))
        return count_late(scope, answer, NULL, t);
    TRY(answer_read(answer, &t->count, sizeof t->count));
    return failures_check(&failures);
}

GrB_Info frontier_open(Scope *scope, const Entries *a, const Entries *x, uint64_t stride, Frontier *frontier) {
    *frontier = (Frontier){*a, *x, stride * x->count, .stride = stride};
    TRY(convert_for_row_at(scope, &frontier->x));
    TRY(convert_to_one_width(scope, (Entries *[]){&frontier->a, &frontier->x, NULL}, 0));
    if (stride) return GrB_SUCCESS;
    TRY(find_rows(scope, &frontier->a, frontier->x.cols, (Sequence){0}, x->count, &frontier->spans));
    frontier->slots = frontier->spans.pairs;
    return GrB_SUCCESS;
}
