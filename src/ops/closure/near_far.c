#include "algebra/prelude.h"
#include "ops/closure/closure.h"
#include "ops/closure/state.h"
#include "storage/view.h"

#include "kernel_sources.h"

/* Launches go in batches that double, since one that finds
 * nothing to do costs less than a wait. */
enum { FIRST_BATCH = 4, LONGEST_BATCH = 128, STATES = 3 };

static GrB_Info program_for(Scope *scope, Semiring semiring, const Entries *a, Program **program) {
    const clgb_Context context = scope->context;
    const Tuning *tuning = context->tuning;
    const GrB_Type type = semiring.add->ztype;
    const bool is_long = type->size == sizeof(uint64_t);
    const bool is_real = type->class == CLASS_FLOAT;
    Prelude prelude;
    prelude_open(&prelude, false);
    prelude_semiring(&prelude, semiring, a->type, type);
    prelude_type(&prelude, "Key", index_type(is_long));
    prelude_number(&prelude, "KEY_BITS", is_long ? 64 : 32);
    prelude_flag(&prelude, "IS_REAL", is_real);
    prelude_flag(&prelude, "IS_SIGNED", type->class == CLASS_SIGNED);
    prelude_flag(&prelude, "PREFERS_HIGHER", preference_of(semiring.add) == PREFERS_HIGHER);
    prelude_flag(&prelude, "PLAIN_LOADS", has_plain_loads(context));
    prelude_number(&prelude, "PIECE_BITS", tuning->closure_piece_bits);
    prelude_number(&prelude, "LONE_ITEMS", context->always_large ? WARP : tuning->lone_items);
    prelude_number(&prelude, "FREE_VISITS", tuning->free_visits);
    prelude.work_group = has_warps(context, context->work_group) ? tuning->closure_group : context->work_group;
    return program_get(scope, kernel_ops_closure_near_far, &prelude, program);
}

/* About as many work-items share a piece as the mean row has entries. */
static unsigned lane_bits_for(const Tuning *tuning, const Entries *a) {
    unsigned bits = 0;
    while (2U << bits <= smaller(divide_up(a->count, a->nrows) + 1, tuning->piece_lanes)) bits++;
    return bits;
}

GrB_Info close_near_far(Scope *scope, Semiring semiring, const Entries *a, Store *start, Entries *result) {
    const clgb_Context context = scope->context;
    const GrB_Type type = semiring.add->ztype;
    const uint64_t n = a->nrows;
    const unsigned lane_bits = lane_bits_for(context->tuning, a);
    const uint64_t capacity = smaller(n + (a->count >> (lane_bits + context->tuning->closure_piece_bits)), a->count);
    Entries w;
    Program *program;
    Buffer *keys;
    Buffer *marks;
    Buffer *queues;
    Buffer *piles;
    Buffer *states;
    TRY(store_view(scope, start, LAYOUT_BITMAP, &w));
    TRY(program_for(scope, semiring, a, &program));
    TRY(buffer_new(scope, n, larger(type->size, sizeof(uint32_t)), &keys));
    TRY(buffer_new_zeroed(scope, 2 * n, sizeof(uint32_t), &marks));
    TRY(buffer_new(scope, 2 * capacity, 3 * sizeof(uint32_t), &queues));
    TRY(buffer_new(scope, 2 * n, sizeof(uint32_t), &piles));
    TRY(buffer_new_zeroed(scope, STATES, sizeof(State), &states));
#define WORK_ARGS                                                                                                      \
    U32(n), U32(capacity), U32(lane_bits), BUF(a->offsets), BUF(a->cols), BUF(a->values), U32(value_step(a)),          \
        BUF(keys), BUF(marks), BUF(queues), BUF(piles), BUF(states)
    TRY(launch(scope, program, "seed", tiles_of(n),
               ARGS(WORK_ARGS, BUF(w.present), BUF(w.values), U32(value_step(&w)))));
    const uint64_t groups = (uint64_t)context->info->compute_units * context->tuning->closure_groups_per_unit;
    State state = {0};
    for (uint64_t turn = 0, batch = FIRST_BATCH; state.course.outcome == RUNNING;
         batch = smaller(2 * batch, LONGEST_BATCH)) {
        for (uint64_t k = 0; k < batch; k++, turn = (turn + 1) % STATES)
            TRY(launch(scope, program, "advance", larger(groups, 2), ARGS(WORK_ARGS, U32(turn))));
        TRY(buffer_read(states, turn * sizeof state, &state, sizeof state));
        TRY(clgb_Progress_step(smaller(state.course.reached, n), n));
    }
    if (state.course.outcome == UNSETTLED) return NEVER_SETTLES();
    *result = (Entries){type, LAYOUT_BITMAP, 1, n, .count = COUNT_UNKNOWN};
    TRY(buffer_new(scope, n, 1, &result->present));
    TRY(buffer_new(scope, n, type->size, &result->values));
    return launch(scope, program, "finish", tiles_of(n),
                  ARGS(U32(n), BUF(keys), BUF(marks), BUF(result->present), BUF(result->values)));
}
