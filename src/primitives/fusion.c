/* Gathers a wanted step, those that it reads and others that are due into a chain, which runs as one kernel once it has
 * recurred. Until then each step runs by its own. */
#include "primitives/fusion.h"

#include "kernel_sources.h"

#include <string.h>

enum { SIGHTINGS_TO_FUSE = 3, CHAIN_WAYS = 8, PARTIAL_BYTES = 32 };

/* The first input, of a step or of those that would join it, that needs a kernel of its own; or NULL. */
static const Buffer *first_obstacle(const Step *step) {
    for (StepInput input = 0; input < STEP_SCRATCH; input++) {
        const Buffer *buffer = step->inputs[input];
        if (!recipe_of(buffer)) continue;
        const Buffer *obstacle = can_join(step, input) ? first_obstacle(&step_of(buffer)->step) : buffer;
        if (obstacle) return obstacle;
    }
    return NULL;
}

static size_t place_in(const Chain *chain, const Deferred *step) {
    size_t place = 0;
    while (place < chain->length && chain->steps[place] != step) place++;
    return place;
}

static uint8_t parameter_for(Chain *chain, const Buffer *buffer) {
    size_t number = 0;
    while (number < chain->parameter_count && chain->parameters[number] != buffer) number++;
    if (number == chain->parameter_count) chain->parameters[chain->parameter_count++] = buffer;
    return (uint8_t)number;
}

static size_t add_step(Chain *chain, Deferred *deferred) {
    if (place_in(chain, deferred) < chain->length) return place_in(chain, deferred);
    Wire wires[STEP_SCRATCH] = {0};
    for (StepInput input = 0; input < STEP_SCRATCH; input++) {
        const Buffer *buffer = deferred->step.inputs[input];
        Deferred *source = step_of(buffer);
        if (source && source->step.kind != STEP_LITERAL)
            wires[input] =
                (Wire){FROM_STEP, (uint8_t)add_step(chain, source), source->recipe.outputs[OUTPUT_VALUES] != buffer};
        else if (buffer)
            wires[input] = (Wire){source ? FROM_LITERAL : FROM_ARRAY, parameter_for(chain, buffer), 0};
    }
    memcpy(chain->wires[chain->length], wires, sizeof wires);
    memset(chain->writes[chain->length], 0, sizeof chain->writes[0]);
    chain->steps[chain->length] = deferred;
    if (deferred->step.kind == STEP_PRODUCT) chain->product = deferred;
    return chain->length++;
}

/* Whether it alone keeps an array alive, as an update of a vector keeps the old one. Such a step is worth running,
 * where any other may yet be dropped unseen. Steps that the chain writes are arrays by then, and so is a product. */
static bool pins_memory(const Chain *chain, const Step *step) {
    for (StepInput input = 0; input < FIRST_SCALAR; input++) {
        const Buffer *buffer = step->inputs[input];
        if (!buffer || is_seen(buffer) || (input <= MASK_VALUES && step->traits.iso[input])) continue;
        const Deferred *source = step_of(buffer);
        const size_t place = source ? place_in(chain, source) : 0;
        if (!source || source->step.kind == STEP_PRODUCT ||
            (place < chain->length && chain->writes[place][OUTPUT_VALUES]) || pins_memory(chain, &source->step))
            return true;
    }
    return false;
}

static bool has_seen_output(const Deferred *deferred) {
    const Recipe *recipe = &deferred->recipe;
    return (recipe->outputs[OUTPUT_VALUES] && is_seen(recipe->outputs[OUTPUT_VALUES])) ||
           (recipe->outputs[OUTPUT_PRESENT] && is_seen(recipe->outputs[OUTPUT_PRESENT]));
}

static bool is_due(const Chain *chain, const Deferred *deferred) {
    const Step *step = &deferred->step;
    if (step->count != chain->count || deferred->must_be_written || place_in(chain, deferred) < chain->length)
        return false;
    return (step->kind == STEP_FOLD || step->kind == STEP_SCATTER ||
            (has_seen_output(deferred) && pins_memory(chain, step))) &&
           !first_obstacle(step) &&
           program_text(step->program).wide == program_text(chain->steps[0]->step.program).wide;
}

static size_t uses_in(const Chain *chain, const Buffer *buffer) {
    size_t uses = 0;
    for (size_t place = 0; place < chain->length; place++)
        for (StepInput input = 0; input < STEP_SCRATCH; input++)
            uses += chain->steps[place]->step.inputs[input] == buffer;
    return uses;
}

static void gather_chain(const Fusion *fusion, Deferred *wanted, Chain *chain) {
    unsigned weight = wanted->weight;
    chain->count = wanted->step.count;
    chain->length = chain->parameter_count = 0;
    chain->product = NULL;
    add_step(chain, wanted);
    for (Deferred *other = TAILQ_FIRST(&fusion->waiting); other; other = TAILQ_NEXT(other, link))
        if (weight + other->weight <= MOST_FUSED_ARGS && is_due(chain, other)) {
            weight += other->weight;
            add_step(chain, other);
        }
    for (size_t place = 0; place < chain->length; place++) {
        const Deferred *deferred = chain->steps[place];
        const Step *step = &deferred->step;
        const bool is_worth_writing = deferred == wanted || deferred->must_be_written || step->kind == STEP_FOLD ||
                                      step->kind == STEP_PRODUCT || is_uniform(step) || pins_memory(chain, step);
        for (StepOutput which = 0; which < STEP_OUTPUTS; which++) {
            const Buffer *output = deferred->recipe.outputs[which];
            chain->writes[place][which] =
                step->kind == STEP_SCATTER
                    ? step->output_sizes[which] > 0
                    : output && (step->kind == STEP_GATHER || /* which then lets go of its long array */
                                 (is_worth_writing &&
                                  (deferred == wanted || references_to(output) > uses_in(chain, output))));
        }
    }
}

static uint64_t signature_of(const Chain *chain) {
    uint64_t hash = hash_bytes(chain->length, chain->wires, chain->length * sizeof chain->wires[0]);
    hash = hash_bytes(hash, chain->writes, chain->length * sizeof chain->writes[0]);
    for (size_t place = 0; place < chain->length; place++) {
        const Step *step = &chain->steps[place]->step;
        const uint64_t shape = 4 * program_text(step->program).serial + (uint64_t)2 * is_uniform(step) +
                               (step->output_sizes[OUTPUT_PRESENT] > 0);
        hash = hash_bytes(mix_bits(hash + shape), &step->traits, sizeof step->traits);
    }
    return hash;
}

/* A chain that is new takes the place of the least seen of a few. */
static KnownChain *find_known(Fusion *fusion, uint64_t signature) {
    KnownChain *const ways = &fusion->chains[signature % (KNOWN_CHAINS / CHAIN_WAYS) * CHAIN_WAYS];
    KnownChain *least = ways;
    for (KnownChain *known = ways; known < ways + CHAIN_WAYS; known++) {
        if (known->signature == signature) return known;
        if (known->sightings < least->sightings) least = known;
    }
    if (least->program) /* all are fused, so they are aged to let new ones in */
        for (KnownChain *known = ways; known < ways + CHAIN_WAYS; known++) known->sightings /= 2;
    release(least->program);
    *least = (KnownChain){.signature = signature};
    return least;
}

/* Other threads go on meanwhile, so the chain means nothing afterwards. */
static GrB_Info compile_chain(Scope *scope, const Chain *chain, uint64_t signature) {
    Prelude prelude;
    Program *program;
    TRY(describe_chain(scope, chain, &prelude));
    const char *source = chain->product ? program_text(chain->product->step.program).source : kernel_primitives_fused;
    recipes_unlock(scope->context);
    const GrB_Info info = program_get(scope, source, &prelude, &program);
    recipes_lock(scope->context);
    TRY(info);
    KnownChain *known = find_known(scope->context->fusion, signature);
    if (!known->program) known->program = retain(program);
    return GrB_SUCCESS;
}

static GrB_Info find_arrivals(Scope *scope, Fusion *fusion) {
    if (fusion->arrivals) return GrB_SUCCESS;
    Buffer *zero;
    TRY(buffer_new_zeroed(scope, 1, sizeof(uint32_t), &zero));
    fusion->arrivals = retain(zero);
    return GrB_SUCCESS;
}

/* The positions of a group. Where that leaves a GPU with room, they are one round of its loads. */
static uint64_t share_for(clgb_Context context, uint64_t count, bool folds) {
    const uint64_t most_groups = (uint64_t)context->info->compute_units * context->tuning->folding_groups_per_unit;
    const uint64_t round = context->tuning->batch * context->work_group;
    if (context->info->is_gpu && round < TILE && count <= round * most_groups) return round;
    return TILE * (folds ? divide_up(tiles_of(count), most_groups) : 1);
}

/* A product keeps its work-items. */
static uint64_t groups_for_chain(const Scope *scope, const Chain *chain, const Program *program, uint64_t share) {
    const Launch *own = chain->product ? chain->product->launches : NULL;
    return own ? groups_for_items(scope, program, own->groups * group_size_of(scope, own->program))
               : divide_up(chain->count, share);
}

static GrB_Info launch_chain(Scope *scope, const Chain *chain, Program *program, Buffer *made[][STEP_OUTPUTS]) {
    enum { SHARED_ARGS = 5 };
    Fusion *fusion = scope->context->fusion;
    Arg args[SHARED_ARGS + MOST_FUSED_ARGS];
    const Launch *own = chain->product ? chain->product->launches : &(Launch){.kernel = "fused"};
    for (size_t i = 0; i < own->count; i++) args[i] = own->args[i];
    size_t count = own->count + SHARED_ARGS;
    size_t folds = 0;
    for (size_t number = 0; number < chain->parameter_count; number++) {
        const Deferred *literal = step_of(chain->parameters[number]);
        args[count++] = literal ? U64(literal->literal) : BUF(chain->parameters[number]);
    }
    for (size_t place = 0; place < chain->length; place++) {
        const Step *step = &chain->steps[place]->step;
        folds += step->kind == STEP_FOLD;
        for (StepOutput which = 0; which < STEP_OUTPUTS; which++) {
            if (!chain->writes[place][which]) continue;
            TRY(step_output_new(scope, step, which, &made[place][which]));
            if (step->kind != STEP_PRODUCT) args[count++] = BUF(made[place][which]);
        }
    }
    const uint64_t share = share_for(scope->context, chain->count, folds > 0);
    const uint64_t groups = groups_for_chain(scope, chain, program, share);
    Buffer *partials = NULL;
    if (folds) TRY(buffer_new(scope, groups * folds, PARTIAL_BYTES, &partials));
    if (folds) TRY(find_arrivals(scope, fusion));
    memcpy(
        args + own->count,
        (Arg[SHARED_ARGS]){IDX(chain->count), IDX(share), U32(0), BUF(partials), BUF(folds ? fusion->arrivals : NULL)},
        SHARED_ARGS * sizeof *args);
    for (size_t place = 0; place < chain->length; place++)
        trace_span("fused", chain->steps[place]->call, trace_start(), program_text(program).serial);
    return launch(scope, program, own->kernel, groups, args, count);
}

/* A shortage of memory may release buffers meanwhile, so the steps are held. After a loss the others can run again, but
 * a scatter may have changed its arrays. */
static GrB_Info run_chain(Scope *scope, const Chain *chain, Program *program) {
    Buffer *made[MOST_FUSED_ARGS][STEP_OUTPUTS];
    for (size_t place = 0; place < chain->length; place++) retain(chain->steps[place]);
    const GrB_Info launched = launch_chain(scope, chain, program, made);
    const GrB_Info info = launched == GrB_SUCCESS ? check_no_loss(scope) : launched;
    for (size_t place = 0; place < chain->length && launched == GrB_SUCCESS; place++) {
        Deferred *deferred = chain->steps[place];
        if (info != GrB_SUCCESS && deferred->step.kind != STEP_SCATTER) continue;
        deferred->must_be_written = true;
        for (StepOutput which = 0; which < STEP_OUTPUTS; which++)
            if (chain->writes[place][which])
                recipe_fulfil(&deferred->recipe, which, made[place][which], info != GrB_SUCCESS);
    }
    for (size_t place = 0; place < chain->length; place++) release(chain->steps[place]);
    return info;
}

/* Each in a scope of its own, so that a temporary's memory is free as soon as its readers have run. */
static GrB_Info run_one_by_one(const Scope *scope, const Chain *chain) {
    GrB_Info info = GrB_SUCCESS;
    for (size_t place = 0; place < chain->length; place++) retain(chain->steps[place]);
    for (size_t place = 0; place < chain->length; place++) {
        Deferred *deferred = chain->steps[place];
        Scope own = scope_nested(scope);
        if (info == GrB_SUCCESS) info = scope_close(&own, run_alone(&own, deferred));
        release(deferred);
    }
    return info;
}

/* A chain that is not fused yet goes step by step. After a product, the rest is a chain of its own, which may be. */
static GrB_Info run_unfused(Scope *scope, const Chain *chain) {
    return chain->product ? run_alone(scope, chain->product) : run_one_by_one(scope, chain);
}

GrB_Info advance_step(Scope *scope, Recipe *recipe) {
    Deferred *deferred = (Deferred *)recipe;
    if (deferred->step.kind == STEP_LITERAL) return run_alone(scope, deferred);
    const Buffer *obstacle = first_obstacle(&deferred->step);
    if (obstacle) return advance_buffer(scope, obstacle);
    Chain chain;
    TRY(open_fusion(scope->context));
    gather_chain(scope->context->fusion, deferred, &chain);
    const bool follows_product = follow_product(scope->context, &chain);
    if (chain.length == 1 || (chain.product && !follows_product)) return run_unfused(scope, &chain);
    const uint64_t signature = signature_of(&chain);
    KnownChain *known = find_known(scope->context->fusion, signature);
    known->sightings += known->sightings < UINT16_MAX;
    if (known->program) return run_chain(scope, &chain, known->program);
    return known->sightings < SIGHTINGS_TO_FUSE ? run_unfused(scope, &chain) : compile_chain(scope, &chain, signature);
}
