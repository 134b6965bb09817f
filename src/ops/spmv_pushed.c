/* The push for any semiring. */
#include "ops/frontier.h"
#include "ops/product.h"
#include "primitives/scan.h"
#include "primitives/sort.h"
#include "storage/convert.h"
#include "storage/lines.h"

#include "kernel_sources.h"

enum { PART = 32 }; /* where a column's terms cover an aligned stretch of this many, it is folded apart */

/* The rows of `a` that x lists, as slots for their terms. */
typedef struct {
    Ring ring;
    Entries a, x;
    StoredMask mask;
    uint64_t slots;
    uint64_t stride; /* each row has this many slots; or 0, and `spans` has one for each term */
    Spans spans;
} Push;

/* The stable sort keeps each result's terms in the order of the inner index. The result has room for the worst case,
 * so the one read comes last. */
static GrB_Info push(Scope *scope, const Push *p, Entries *t) {
    const bool wide = p->a.wide;
    const uint64_t ncols = p->a.ncols;
    KernelMask mask;
    Prelude prelude;
    Program *program;
    Faults faults;
    TRY(view_mask(scope, &p->mask, wide, &mask));
    TRY(prelude_open(scope, wide, &prelude));
    prelude_ring(&prelude, p->ring, p->a.type, p->x.type);
    prelude_flag(&prelude, "GUARDED", ring_is_guarded(p->ring));
    text_printf(prelude.settings, "#define PART %d\n", PART);
    TRY(program_get(scope, kernel_ops_spmv_pushed, &prelude, &program));
    TRY(faults_open(scope, p->ring.multiply, p->ring.add, p->slots, &faults));

    Buffer *cols;
    Buffer *terms;
    Buffer *order = NULL;
    TRY(buffer_new(scope, p->slots, index_size(wide), &cols));
    TRY(buffer_new(scope, p->slots, t->type->size, &terms));
    TRY(launch(scope, program, "list_terms", divide_up(p->slots, LANES),
               ARGS(IDX(p->slots), IDX(p->stride), SPANS_ARGS(p->spans), IDX(ncols), OPERAND_ARGS(&p->a),
                    OPERAND_ARGS(&p->x), MASK_ARGS(mask), BUF(faults.status), BUF(cols), BUF(terms))));
    TRY(sort_by_key(scope, wide, p->slots, ncols + (p->stride > 0), &cols, &order));

    Selection firsts;
    Buffer *parts;
    Buffer *answer;
    Status status;
    t->wide = wide;
    TRY(selection_new(scope, wide, tiles_of(p->slots), &firsts));
    TRY(buffer_new(scope, p->slots / PART, t->type->size, &parts));
    TRY(buffer_new(scope, smaller(p->slots, ncols), index_size(wide), &t->cols));
    TRY(buffer_new(scope, smaller(p->slots, ncols), t->type->size, &t->values));
    TRY(status_new(scope, 1, &answer));
#define SORTED_ARGS IDX(p->slots), BUF(cols), BUF(order), BUF(terms), BUF(faults.status)
    TRY(launch(scope, program, "select_columns", firsts.tiles,
               ARGS(SORTED_ARGS, IDX(ncols), MASK_ARGS(mask), BUF(parts), SELECTION_ARGS(firsts))));
    TRY(scan(scope, wide, firsts.bases, firsts.tiles, answer));
    TRY(launch(scope, program, "fold_columns", divide_up(p->slots, LANES),
               ARGS(SORTED_ARGS, BUF(parts), SELECTION_ARGS(firsts), BUF(t->cols), BUF(t->values))));
    TRY(status_read(answer, &status));
    t->count = status.total;
    return faults_check(&faults);
}

GrB_Info push_by_sorting(Scope *scope, const Step *step, uint64_t stride, Entries *t, bool *done) {
    Push p = {step->ring, step->forward->entries, step->x->entries,
              step->mask, stride * step->x_count, .stride = stride};
    p.x.count = step->x_count;
    TRY(convert_to_list(scope, &p.x, false));
    TRY(convert_to_one_width(scope, (Entries *[]){&p.a, &p.x, NULL}, 0));
    if (!stride) {
        TRY(find_rows(scope, &p.a, p.x.cols, (Sequence){0}, p.x.count, &p.spans));
        p.slots = p.spans.pairs;
    }
    *done = p.slots <= step->budget;
    if (!*done || p.slots == 0) return GrB_SUCCESS;
    return ring_runs_on_host(p.ring) ? push_listed(scope, p.ring, p.a, &p.x, &p.spans, &p.mask, t) : push(scope, &p, t);
}
