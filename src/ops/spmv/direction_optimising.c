/* The product in which an entry's first term decides it. Finding that term takes no operator, so one program serves
 * every semiring; no order of pushes can change it, so they need no sort. */
#include "algebra/prelude.h"
#include "ops/spmv/push.h"
#include "primitives/step.h"
#include "storage/view.h"

#include "kernel_sources.h"

enum { ENTRIES_PER_LANE = 8, GROUPS_PER_UNIT = 16, CLEARED_AT_ONCE = 16 };

static bool a_varies(Semiring semiring, const Entries *a) {
    return !a->iso && reads_operand(semiring.multiply, semiring.flipped);
}
static bool x_varies(Semiring semiring, const Entries *x) {
    return !x->iso && reads_operand(semiring.multiply, !semiring.flipped);
}
static bool terms_are_equal(Semiring semiring, const Entries *x) {
    return !x_varies(semiring, x) && !semiring.multiply->positional;
}

bool first_term_decides(Semiring semiring, const Entries *a, const Entries *x) {
    if (is_guarded(semiring.multiply) || a_varies(semiring, a)) return false;
    return keeps_first(semiring.add, semiring.multiply) ||
           (terms_are_equal(semiring, x) && is_idempotent(semiring.add));
}

bool gives_one_value(Semiring semiring, const Entries *a, const Entries *x) {
    return first_term_decides(semiring, a, x) && terms_are_equal(semiring, x);
}

/* A piece of a row is pushed by about as many work-items as the mean row has entries. */
static unsigned lane_bits_for(const Tuning *tuning, const Entries *a) {
    unsigned bits = 0;
    while (2U << bits <= smaller(divide_up(a->count, a->nrows), tuning->piece_lanes)) bits++;
    return bits;
}

static GrB_Info find_firsts(Scope *scope, const Search *step, const Entries *t, const Buffer *firsts) {
    static const Entries absent = {0};
    const clgb_Context context = scope->context;
    const Entries *forward = step->forward ? &step->forward->entries : &absent;
    const Entries *backward = step->backward ? &step->backward->entries : &absent;
    const uint64_t budget = smaller(step->budget, forward->count);
    const unsigned lane_bits = step->forward ? lane_bits_for(context->tuning, forward) : 0;
    const uint64_t piece = (uint64_t)ENTRIES_PER_LANE << lane_bits;
    const uint64_t capacity = step->forward ? smaller(step->x_count, budget) + budget / piece : 0;
    Prelude prelude;
    Program *program;
    prelude_open(&prelude, false);
    prelude_flag(&prelude, "SHARES_ROWS", context->info->is_gpu);
    prelude_number(&prelude, "ENTRIES_PER_LANE", ENTRIES_PER_LANE);
    TRY(program_get(scope, kernel_ops_spmv_direction_optimising, &prelude, &program));

    const uint64_t most_groups = (uint64_t)context->info->compute_units * GROUPS_PER_UNIT;
    Buffer *totals = NULL;
    Buffer *pieces = NULL;
    Entries x = step->x->entries;
    if (step->forward) {
        const uint64_t marked = divide_up(t->ncols * (firsts ? sizeof(uint32_t) : 1), CLEARED_AT_ONCE);
        TRY((slot_count(&x) > TILE ? buffer_new_zeroed : buffer_new)(scope, 2, sizeof(uint32_t), &totals));
        TRY(buffer_new(scope, capacity, 2 * sizeof(uint32_t), &pieces));
        TRY(launch(scope, program, "list_pieces",
                   larger(tiles_of(slot_count(&x)), smaller(tiles_of(marked), most_groups)),
                   ARGS(U32(slot_count(&x)), BUF(x.cols), BUF(x.present), BUF(forward->offsets), U32(lane_bits),
                        U32(capacity), BUF(totals), BUF(pieces), U32(marked), BUF(firsts ? firsts : t->present))));
    }
    Entries mask_entries;
    if (step->backward) TRY(store_dense_view(scope, step->x, &x));
    if (step->mask.store) TRY(store_dense_view(scope, step->mask.store, &mask_entries));
    const KernelMask mask =
        kernel_mask(&(Mask){step->mask.store ? &mask_entries : NULL, step->mask.structural, step->mask.complement});
    const uint64_t pushing = smaller(divide_up(capacity << lane_bits, context->work_group), most_groups);
    return launch(scope, program, "search", larger(pushing, tiles_of(backward->nrows)),
                  ARGS(U32(budget), U32(lane_bits), BUF(totals), BUF(pieces), BUF(forward->offsets), BUF(forward->cols),
                       U32(backward->nrows), BUF(backward->offsets), BUF(backward->cols), BUF(x.present),
                       MASK_ARGS(mask), BUF(t->present), BUF(firsts)));
}

static GrB_Info literal_one(Scope *scope, GrB_Type type, Buffer **value) {
    const BuiltinValue one = one_of(type);
    return literal_new(scope, &one, type->size, value);
}

GrB_Info direction_optimising_step(Scope *scope, const Search *step, Entries *t) {
    const Entries *a = &(step->forward ? step->forward : step->backward)->entries;
    Entries x = step->x->entries;
    Buffer *firsts = NULL;
    *t = (Entries){t->type, LAYOUT_BITMAP, 1, t->ncols, COUNT_UNKNOWN, .iso = terms_are_equal(step->semiring, &x)};
    const uint64_t room = divide_up(t->ncols, CLEARED_AT_ONCE) * CLEARED_AT_ONCE;
    TRY(buffer_new(scope, room, 1, &t->present));
    if (!t->iso) TRY(buffer_new(scope, room, sizeof(uint32_t), &firsts));
    TRY(find_firsts(scope, step, t, firsts));
    if (step->semiring.multiply->formula == &formula_PAIR && t->iso) return literal_one(scope, t->type, &t->values);

    Prelude prelude;
    Program *program;
    const bool reads_x = x_varies(step->semiring, &x);
    if (reads_x) TRY(store_dense_view(scope, step->x, &x));
    prelude_open(&prelude, false);
    prelude_semiring(&prelude, step->semiring, a->type, x.type);
    TRY(program_get(scope, kernel_ops_spmv_first_terms, &prelude, &program));
    TRY(buffer_new(scope, value_count(t), t->type->size, &t->values));
    return launch(scope, program, "first_terms", tiles_of(value_count(t)),
                  ARGS(U32(value_count(t)), BUF(firsts), BUF(a->values), BUF(x.values), U32(reads_x ? UINT32_MAX : 0),
                       BUF(t->present), BUF(t->values)));
}
