#include "primitives/product_step.h"

#include "primitives/fusion.h"
#include "runtime/foreign.h"

static uint64_t key_of(const Program *program, uint64_t positions) {
    return mix_bits(mix_bits(program_text(program).serial) + positions);
}

static bool has_fed_enough(clgb_Context context, const KnownProduct *known) {
    return known->chains_fed >= context->tuning->chains_before_deferring;
}

/* A core is quicker over the chain by itself, which it can vectorise. */
static bool suits_waiting(clgb_Context context, const ProductEnd *end) {
    return end->may_wait && may_defer(context) && !is_serial(context) && end->positions > 1 &&
           end->largest_size <= LARGEST_FUSED_VALUE;
}

bool product_would_wait(clgb_Context context, const ProductEnd *end) {
    if (!suits_waiting(context, end)) return false;
    const uint64_t key = key_of(end->launch.program, end->positions);
    recipes_lock(context);
    const Fusion *fusion = context->fusion;
    const KnownProduct *known = fusion ? &fusion->products[key % KNOWN_PRODUCTS] : NULL;
    const bool waits = known && known->key == key && has_fed_enough(context, known);
    recipes_unlock(context);
    return waits;
}

/* Each takes local memory, of which the product has at most half. */
static uint8_t most_folds(const Scope *scope, const ProductEnd *end) {
    const clgb_Context context = scope->context;
    if (!end->has_fixed_writers || end->launch.groups > context->tuning->most_ending_groups) return 0;
    const size_t bytes = group_size_of(scope, end->launch.program) * (LARGEST_FUSED_VALUE + 1);
    return (uint8_t)smaller(context->info->local_memory_bytes / 2 / bytes, MOST_FUSED_ARGS);
}

static GrB_Info finish_waiting_product(const Scope *scope, const Fusion *fusion) {
    while (fusion->waiting_product && wanted_output(fusion->waiting_product))
        TRY(advance_buffer(scope, wanted_output(fusion->waiting_product)));
    return GrB_SUCCESS;
}

static GrB_Info defer_product(Scope *holder, ProductEnd *end, Capacity capacity) {
    const Step step = {
        STEP_PRODUCT,
        end->launch.program,
        end->positions,
        {[FILLED_ROWS] = end->filled_rows, [WRITTEN_VALUES] = end->values, [WRITTEN_PRESENT] = end->present},
        {end->size, end->present != NULL},
        end->largest_size,
        .traits.capacity = capacity};
    Buffer *outputs[STEP_OUTPUTS];
    TRY(defer_step(holder, &step, &end->launch, 1, outputs));
    end->values = outputs[OUTPUT_VALUES];
    end->present = outputs[OUTPUT_PRESENT];
    return GrB_SUCCESS;
}

static GrB_Info run_or_defer(Scope *scope, Scope *holder, ProductEnd *end) {
    const clgb_Context context = scope->context;
    const Launch *last = &end->launch;
    TRY(open_fusion(context));
    Fusion *fusion = context->fusion;
    TRY(finish_waiting_product(holder ? holder : scope, fusion));
    if (fusion->last_product.known) fusion->last_product.known->chains_fed = 0;
    const uint64_t key = key_of(last->program, end->positions);
    KnownProduct *known = &fusion->products[key % KNOWN_PRODUCTS];
    if (known->key != key) *known = (KnownProduct){.key = key};
    const Capacity capacity = {most_folds(scope, end), (uint8_t)(MOST_FUSED_ARGS - last->count),
                               program_text(last->program).wide};
    TRY(holder && has_fed_enough(context, known)
            ? defer_product(holder, end, capacity)
            : launch(scope, last->program, last->kernel, last->groups, last->args, last->count));
    fusion->last_product = (LastProduct){known, end->values, latest_ticket(context), capacity};
    return GrB_SUCCESS;
}

GrB_Info product_step(Scope *scope, Scope *holder, ProductEnd *end) {
    const Launch *last = &end->launch;
    bool can_wait = suits_waiting(scope->context, end);
    for (size_t i = 0; can_wait && i < last->count; i++) {
        TRY(buffer_force(last->args[i].buffer));
        can_wait = !is_borrowed(last->args[i].buffer);
    }
    if (!can_wait) return launch(scope, last->program, last->kernel, last->groups, last->args, last->count);
    recipes_lock(scope->context);
    const GrB_Info info = run_or_defer(scope, holder, end);
    recipes_unlock(scope->context);
    return info;
}

static bool reads_array(const Chain *chain, const Buffer *array) {
    for (size_t number = 0; number < chain->parameter_count; number++)
        if (chain->parameters[number] == array) return true;
    return false;
}

/* A product finishes its rows in no order, so no step may be one for all positions, or find its row by its place. Where
 * the host waits for a sum, its launch costs nothing, as the product runs meanwhile. */
static bool can_end(const Chain *chain, Capacity capacity) {
    size_t folds = 0;
    size_t args = chain->parameter_count;
    for (size_t place = 0; place < chain->length; place++) {
        const Step *step = &chain->steps[place]->step;
        if (is_uniform(step) || step->answers_host || step->kind == STEP_GATHER || step->kind == STEP_SCATTER ||
            program_text(step->program).wide > capacity.wide)
            return false;
        if (step->kind == STEP_PRODUCT && chain->steps[place] != chain->product) return false;
        folds += step->kind == STEP_FOLD;
        args += (size_t)chain->writes[place][OUTPUT_VALUES] + chain->writes[place][OUTPUT_PRESENT];
    }
    return folds <= capacity.folds && args <= capacity.args;
}

bool follow_product(clgb_Context context, const Chain *chain) {
    Fusion *fusion = context->fusion;
    LastProduct *last = &fusion->last_product;
    const Step *product = chain->product ? &chain->product->step : NULL;
    const bool follows = product ? chain->length > 1 && can_end(chain, product->traits.capacity)
                                 : last->known && last->ticket == latest_ticket(context) &&
                                       reads_array(chain, last->values) && can_end(chain, last->capacity);
    if (follows && last->known) {
        last->known->chains_fed += !has_fed_enough(context, last->known);
        last->known = NULL;
    }
    return follows;
}
