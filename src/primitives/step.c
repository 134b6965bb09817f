/* Deferring a step, and running it by itself. */
#include "primitives/fusion.h"
#include "runtime/foreign.h"
#include "runtime/status.h"

#include <stdlib.h>
#include <string.h>

/* Waiting steps keep their inputs alive, so there are never many. */
enum { MOST_WAITING = 64 };

Deferred *step_of(const Buffer *buffer) {
    Recipe *recipe = recipe_of(buffer);
    return recipe && recipe->advance == advance_step ? (Deferred *)recipe : NULL;
}

bool can_join(const Step *reader, StepInput input) {
    const Deferred *source = step_of(reader->inputs[input]);
    if (!source || input >= FIRST_SCALAR || source->step.kind == STEP_FOLD || source->step.kind == STEP_SCATTER)
        return false;
    return source->step.count == (input <= MASK_VALUES && reader->traits.iso[input] ? 1 : reader->count);
}

GrB_Info step_output_new(Scope *scope, const Step *step, StepOutput which, Buffer **output) {
    if (step->answers_host) return answer_new(scope, output);
    if (step->kind == STEP_PRODUCT || step->kind == STEP_SCATTER) {
        *output = step->inputs[WRITTEN_VALUES + which];
        return GrB_SUCCESS;
    }
    return buffer_new(scope, step->kind == STEP_FOLD ? 1 : step->count, step->output_sizes[which], output);
}

static GrB_Info launch_step(Scope *scope, const Step *step, const Launch *launches, size_t count,
                            Buffer *outputs[STEP_OUTPUTS]) {
    for (StepOutput which = 0; which < STEP_OUTPUTS; which++) {
        outputs[which] = NULL;
        if (step->output_sizes[which]) TRY(step_output_new(scope, step, which, &outputs[which]));
    }
    for (const Launch *next = launches; next < launches + count; next++) {
        ArgList args;
        args_begin(&args, next->args, next->count);
        for (Arg *arg = args.items; arg < args.items + args.count; arg++)
            if (arg->kind == ARG_BUFFER && arg->number) *arg = BUF(outputs[arg->number - 1]);
        TRY(launch(scope, next->program, next->kernel, next->groups, args.items, args.count));
    }
    return GrB_SUCCESS;
}

GrB_Info run_alone(Scope *scope, Deferred *deferred) {
    const Step *step = &deferred->step;
    Buffer *outputs[STEP_OUTPUTS] = {NULL};
    if (step->kind == STEP_LITERAL)
        TRY(buffer_from_host(scope, &deferred->literal, 1, step->output_sizes[OUTPUT_VALUES], &outputs[OUTPUT_VALUES]));
    else
        TRY(launch_step(scope, step, deferred->launches, deferred->launch_count, outputs));
    retain(deferred);
    for (StepOutput which = 0; which < STEP_OUTPUTS; which++)
        recipe_fulfil(&deferred->recipe, which, outputs[which], false);
    release(deferred);
    return GrB_SUCCESS;
}

/* A product's launch has more buffers than its step has inputs. */
static void for_product_args(const Deferred *deferred, void (*visit)(Buffer *buffer)) {
    if (deferred->step.kind != STEP_PRODUCT) return;
    for (size_t i = 0; i < deferred->launches[0].count; i++) visit((Buffer *)deferred->args[i].buffer);
}

static void unlist(Fusion *fusion, Deferred *deferred) {
    TAILQ_REMOVE(&fusion->waiting, deferred, link);
    fusion->waiting_count--;
    deferred->is_listed = false;
    if (fusion->waiting_product == deferred) fusion->waiting_product = NULL;
}

static void step_destroy(void *object) {
    Deferred *deferred = object;
    if (deferred->is_listed) unlist(deferred->recipe.context->fusion, deferred);
    for_product_args(deferred, release_as_input);
    for (StepInput input = 0; input < STEP_INPUTS; input++) release_as_input(deferred->step.inputs[input]);
    for (size_t i = 0; i < deferred->launch_count; i++) release(deferred->launches[i].program);
    free(deferred);
}

static void fusion_destroy(void *object) {
    Fusion *fusion = object;
    for (size_t i = 0; i < KNOWN_CHAINS; i++) release(fusion->chains[i].program);
    release(fusion->arrivals);
    free(fusion);
}

GrB_Info open_fusion(clgb_Context context) {
    Fusion *fusion = context->fusion;
    if (!fusion) {
        fusion = calloc(1, sizeof *fusion);
        if (!fusion) return OUT_OF_HOST_MEMORY();
        shared_init(&fusion->shared, fusion_destroy);
        TAILQ_INIT(&fusion->waiting);
        context->fusion = fusion;
    }
    if (fusion->losses == losses_so_far) return GrB_SUCCESS;
    fusion->losses = losses_so_far;
    while (!TAILQ_EMPTY(&fusion->waiting)) unlist(fusion, TAILQ_FIRST(&fusion->waiting));
    release(fusion->arrivals);
    fusion->arrivals = NULL;
    return GrB_SUCCESS;
}

static unsigned weight_of(const Step *step) {
    unsigned weight = 1 + (step->output_sizes[OUTPUT_PRESENT] > 0);
    for (StepInput input = 0; input < STEP_SCRATCH; input++)
        if (step->inputs[input]) weight += can_join(step, input) ? step_of(step->inputs[input])->weight : 1;
    return weight;
}

/* A buffer that has to be made before the step can wait; or NULL. */
static Buffer *in_the_way(const Fusion *fusion, const Step *step) {
    Buffer *heaviest = NULL;
    if (weight_of(step) > MOST_FUSED_ARGS)
        for (StepInput input = 0; input < STEP_SCRATCH; input++)
            if (can_join(step, input) &&
                (!heaviest || step_of(step->inputs[input])->weight > step_of(heaviest)->weight))
                heaviest = step->inputs[input];
    if (heaviest || fusion->waiting_count < MOST_WAITING) return heaviest;
    /* One of the older steps, which takes along those that it reads. */
    Buffer *chosen = NULL;
    size_t place = 0;
    for (const Deferred *old = TAILQ_FIRST(&fusion->waiting); old; old = TAILQ_NEXT(old, link), place++)
        for (StepOutput which = 0; which < STEP_OUTPUTS; which++)
            if (old->recipe.outputs[which] && (!chosen || place < MOST_WAITING / 4))
                chosen = old->recipe.outputs[which];
    return chosen;
}

static GrB_Info defer(Scope *scope, const Step *step, const Launch *launches, size_t count, uint64_t literal,
                      Buffer *outputs[STEP_OUTPUTS]) {
    size_t arg_count = 0;
    for (size_t i = 0; i < count; i++) arg_count += launches[i].count;
    Deferred *deferred = recipe_new(scope, sizeof *deferred + arg_count * sizeof(Arg), step_destroy);
    if (!deferred) return GrB_OUT_OF_MEMORY;
    deferred->recipe.advance = advance_step;
    deferred->step = *step;
    deferred->call = scope->call ? scope->call : "a step";
    deferred->literal = literal;
    deferred->weight = weight_of(step);
    for (StepInput input = 0; input < STEP_INPUTS; input++) hold_as_input(step->inputs[input]);
    for (Arg *args = deferred->args; deferred->launch_count < count; args += launches[deferred->launch_count++].count) {
        Launch *kept = &deferred->launches[deferred->launch_count];
        *kept = launches[deferred->launch_count];
        kept->args = memcpy(args, kept->args, kept->count * sizeof *args);
        retain(kept->program);
    }
    for_product_args(deferred, hold_as_input);
    if (step->kind != STEP_LITERAL) {
        Fusion *fusion = scope->context->fusion;
        if (step->kind == STEP_PRODUCT) fusion->waiting_product = deferred;
        TAILQ_INSERT_TAIL(&fusion->waiting, deferred, link);
        fusion->waiting_count++;
        deferred->is_listed = true;
    }
    GrB_Info info = GrB_SUCCESS;
    for (StepOutput which = 0; which < STEP_OUTPUTS && info == GrB_SUCCESS; which++) {
        outputs[which] = NULL;
        if (step->output_sizes[which])
            info = recipe_output(scope, &deferred->recipe, which, step->kind == STEP_FOLD ? 1 : step->count,
                                 step->output_sizes[which], &outputs[which]);
    }
    release(deferred);
    return info;
}

GrB_Info advance_buffer(const Scope *scope, const Buffer *buffer) {
    Recipe *recipe = retain(recipe_of(buffer));
    Scope scratch = scope_nested(scope);
    const GrB_Info info = scope_close(&scratch, recipe->advance(&scratch, recipe));
    release(recipe);
    return info;
}

GrB_Info defer_step(Scope *scope, const Step *step, const Launch *launches, size_t count,
                    Buffer *outputs[STEP_OUTPUTS]) {
    TRY(open_fusion(scope->context));
    for (Buffer *buffer; (buffer = in_the_way(scope->context->fusion, step));) TRY(advance_buffer(scope, buffer));
    return defer(scope, step, launches, count, 0, outputs);
}

/* A program's own buffer may change once its object is freed, so it is read at once. */
static bool can_wait(const Scope *scope, const Step *step) {
    for (StepInput input = 0; input < STEP_INPUTS; input++)
        if (is_borrowed(step->inputs[input])) return false;
    return may_defer(scope->context) && !step->is_eager && step->count > 0 && step->largest_size <= LARGEST_FUSED_VALUE;
}

GrB_Info step_run(Scope *scope, const Step *step, const Launch *launches, size_t count, Buffer *outputs[STEP_OUTPUTS]) {
    if (!can_wait(scope, step)) return launch_step(scope, step, launches, count, outputs);
    recipes_lock(scope->context);
    const GrB_Info info = defer_step(scope, step, launches, count, outputs);
    recipes_unlock(scope->context);
    return info;
}

bool insist_on(clgb_Context context, const Buffer *output) {
    recipes_lock(context);
    Deferred *deferred = step_of(output);
    if (deferred) deferred->must_be_written = true;
    recipes_unlock(context);
    return deferred;
}

/* An output of a gather that waits to read the array; or NULL. */
static const Buffer *gathered_from(const Fusion *fusion, const Buffer *array) {
    for (const Deferred *waiting = TAILQ_FIRST(&fusion->waiting); waiting; waiting = TAILQ_NEXT(waiting, link)) {
        const Step *step = &waiting->step;
        if (step->kind == STEP_GATHER && step->inputs[DENSE_VALUES] == array && wanted_output(waiting))
            return wanted_output(waiting);
    }
    return NULL;
}

GrB_Info finish_gathers(Scope *scope, const Buffer *array) {
    if (!array || references_to(array) == 1) return GrB_SUCCESS;
    GrB_Info info = GrB_SUCCESS;
    recipes_lock(scope->context);
    const Fusion *fusion = scope->context->fusion;
    for (const Buffer *output; fusion && info == GrB_SUCCESS && (output = gathered_from(fusion, array));)
        info = advance_buffer(scope, output);
    recipes_unlock(scope->context);
    return info;
}

GrB_Info literal_new(Scope *scope, const void *value, size_t size, Buffer **buffer) {
    uint64_t bits = 0;
    if (size > sizeof bits || !may_defer(scope->context)) return buffer_from_host(scope, value, 1, size, buffer);
    Buffer *outputs[STEP_OUTPUTS] = {NULL};
    memcpy(&bits, value, size);
    recipes_lock(scope->context);
    const GrB_Info info =
        defer(scope, &(Step){STEP_LITERAL, .count = 1, .output_sizes = {size}}, NULL, 0, bits, outputs);
    recipes_unlock(scope->context);
    *buffer = outputs[OUTPUT_VALUES];
    return info;
}

bool is_literal(clgb_Context context, const Buffer *buffer, uint64_t *bits) {
    recipes_lock(context);
    const Deferred *deferred = step_of(buffer);
    const bool is = deferred && deferred->step.kind == STEP_LITERAL;
    *bits = is ? deferred->literal : 0;
    recipes_unlock(context);
    return is;
}
