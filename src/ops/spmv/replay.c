#include "ops/spmv/replay.h"

#include "ops/spmv/plan.h"
#include "ops/spmv/spmv.h"
#include "runtime/method.h"
#include "storage/overwrite.h"

#include <stdlib.h>

/* It holds the program, and every buffer but x and the result's values. */
struct Replay {
    Shared shared;
    ReplayKey key;
    clgb_Method method;
    ProductEnd end; /* which has no program until there is a launch */
    size_t x_place, result_place;
    Entries result;
    ArgList args;
};

bool has_replay_key(const Target *target, Semiring semiring, const Entries *x) {
    const GrB_Type type = semiring.add->ztype;
    return target->options.direction == GrB_DEFAULT && !x->iso && allows_forms(target, semiring, x) &&
           target_ignores_old(target) && target->output->shape.type == type && type->size <= LARGEST_MAILED_VALUE;
}

static bool differ_in_values_alone(const Entries *a, const Entries *b) {
    return a->layout == b->layout && a->count == b->count && a->present == b->present && a->cols == b->cols;
}

/* It writes over the last result if nothing else can see that, and a failure of this call would lose it anyway. */
GrB_Info replay_product(Scope *scope, Container *output, Store *matrix, bool transposed, const Entries *x,
                        ReplayKey key, ReplayOutcome *outcome) {
    void *found;
    TRY(caches_find(scope, &matrix->caches, CACHE_REPLAY + transposed, &found));
    const Replay *replay = found;
    *outcome = !replay || replay->key.reuse != key.reuse || replay->key.asked != key.asked ? WORTH_RECORDING
               : replay->key.operators == key.operators                                    ? REPLAYED
                                                                                           : KEPT_FOR_ANOTHER;
    if (*outcome != REPLAYED) return GrB_SUCCESS;
    Entries result = replay->result;
    Store *old;
    ArgList args;
    TRY(container_plain_store(scope, output, &old));
    ProductEnd end = replay->end;
    const bool is_in_place = old && is_under_way(scope->context, old->ticket) &&
                             differ_in_values_alone(&old->entries, &result) && !old->entries.iso &&
                             !recipe_of(old->entries.values) && !product_would_wait(scope->context, &end) &&
                             claim_values(old, 1);
    result.type = output->shape.type;
    if (is_in_place) result.values = old->entries.values;
    if (!is_in_place) TRY(buffer_new(scope, slot_count(&result), result.type->size, &result.values));
    args_begin(&args, replay->args.items, replay->args.count);
    args.items[replay->x_place].buffer = x->values;
    args.items[replay->result_place].buffer = result.values;
    method_chosen(replay->method);
    trace_span("replay", end.launch.kernel, trace_start(), is_in_place);
    end.launch.args = args.items;
    end.values = result.values;
    TRY(product_step(scope, is_in_place ? NULL : scope, &end));
    result.values = end.values;
    return is_in_place ? container_adopt(scope, output, old) : container_write(scope, output, &result);
}

static void forget_launch(Replay *replay) {
    while (replay->args.count) release((Buffer *)replay->args.items[--replay->args.count].buffer);
    release(replay->end.launch.program);
    replay->end.launch.program = NULL;
}

static void replay_destroy(void *object) {
    Replay *replay = object;
    forget_launch(replay);
    release_arrays(&replay->result);
    free(replay);
}

GrB_Info replay_new(Scope *scope, ReplayKey key, Replay **replay) {
    *replay = scope_new(scope, sizeof **replay, replay_destroy);
    if (!*replay) return GrB_OUT_OF_MEMORY;
    (*replay)->key = key;
    return GrB_SUCCESS;
}

/* False unless it has just one. The values of x may also be those of the matrix. */
static bool find_place(const Launch *launch, const Buffer *buffer, size_t *place) {
    size_t places = 0;
    for (size_t i = 0; i < launch->count; i++) {
        if (launch->args[i].buffer != buffer) continue;
        *place = i;
        places++;
    }
    return places == 1;
}

void replay_record(Replay *replay, const ProductEnd *end, const Buffer *x) {
    const Launch *launch = &end->launch;
    forget_launch(replay); /* that of a form for which memory ran out */
    if (!find_place(launch, x, &replay->x_place) || !find_place(launch, end->values, &replay->result_place)) return;
    replay->end = *end;
    retain(launch->program);
    ArgList *args = &replay->args;
    args_begin(args, launch->args, launch->count);
    args->items[replay->x_place].buffer = args->items[replay->result_place].buffer = NULL;
    for (size_t i = 0; i < args->count; i++) retain((Buffer *)args->items[i].buffer);
}

void replay_keep(const Scope *scope, Replay *replay, Store *matrix, bool transposed, const Entries *result) {
    if (!replay->end.launch.program || matrix->caches.refuses_optional) return;
    replay->method = clgb_last_method();
    replay->result = *result;
    replay->result.values = NULL;
    retain_arrays(&replay->result);
    caches_replace(scope, &matrix->caches, CACHE_REPLAY + transposed, replay);
}
