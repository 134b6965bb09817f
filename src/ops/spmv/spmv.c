/* Gathers the facts that choice.c asks for, and runs the method that it chooses. */
#include "ops/spmv/spmv.h"

#include "algebra/prelude.h"
#include "ops/spmv/atomic_scatter.h"
#include "ops/spmv/choice.h"
#include "ops/spmv/pull.h"
#include "ops/spmv/push.h"
#include "ops/spmv/row_lengths.h"
#include "ops/spmv/scoo.h"
#include "primitives/late_count.h"
#include "primitives/sort.h"
#include "runtime/method.h"
#include "storage/convert.h"
#include "storage/flagged.h"
#include "storage/format.h"
#include "storage/transpose.h"

#include <limits.h>

typedef struct {
    const Target *target;
    Semiring semiring;
    Store *matrix, *x;
    bool transposed;
    LeftOut *left_out;
    Store *forward, *backward; /* with a row for each position of x, and of the result; NULL until they are wanted */
    Entries counted_x;
    Frontier frontier;
    bool may_chain;
    Replay *replay; /* NULL unless the launch is to be kept */
} Call;

static size_t size_if_read(const Operator *multiply, bool second, const Entries *operand) {
    return !operand->iso && reads_operand(multiply, second) ? operand->type->size : 0;
}

bool allows_forms(const Target *target, Semiring semiring, const Entries *x) {
    const Operator *multiply = semiring.multiply;
    return x->layout == LAYOUT_FULL && !target->mask && !multiply->positional && !semiring_is_guarded(semiring) &&
           multiply->xtype != &type_IGNORED && multiply->ytype != &type_IGNORED;
}

static SpmvFacts facts_at_hand(const Scope *scope, const Call *call) {
    const Entries *a = &call->matrix->entries;
    const Entries *x = &call->counted_x;
    const Semiring semiring = call->semiring;
    const Options *options = &call->target->options;
    const bool is_csr = a->layout == LAYOUT_CSR;
    const bool transpose_is_csr = matrix_layout_for(a->ncols, a->count) == LAYOUT_CSR;
    const bool may_scatter = call->transposed && can_scatter(scope->context, semiring);
    const bool has_transpose = may_scatter && caches_have(&call->matrix->pattern->caches, CACHE_TRANSPOSE);
    return (SpmvFacts){
        .asked = options->method,
        .direction = options->direction,
        .runs_on_host = semiring_runs_on_host(semiring),
        .first_term_decides = first_term_decides(semiring, a, x),
        .may_chain = is_listed(x) && call->may_chain,
        .only_folds =
            semiring.multiply->ytype == &type_IGNORED && semiring.multiply->xtype != &type_IGNORED && !semiring.flipped,
        .allows_forms = allows_forms(call->target, semiring, x),
        .has_identity = has_identity(semiring),
        .counts_rows = !call->transposed && is_csr && x->layout == LAYOUT_FULL && counts_terms(semiring),
        .may_scatter = may_scatter,
        .has_holes = call->left_out != NULL,
        .a_size = size_if_read(semiring.multiply, semiring.flipped, a),
        .x_size = size_if_read(semiring.multiply, !semiring.flipped, x),
        .stored_size = a->type->size,
        .sum_size = semiring.add->ztype->size,
        .inputs = x->ncols,
        .outputs = call->target->output->shape.ncols,
        .count = a->count,
        .is_narrow = !a->wide,
        .forward_is_csr = call->transposed ? is_csr : transpose_is_csr,
        .backward_is_csr = call->transposed ? transpose_is_csr : is_csr,
        .pushing_transposes = !call->transposed,
        .products = atomic_load(&call->matrix->pattern->products[call->transposed]) + options->products_ahead,
        .products_with_values = atomic_load(&call->matrix->products[call->transposed]) + options->products_ahead,
        .missed_transposes = atomic_load(&call->matrix->pattern->missed_transposes),
        .scatters = has_transpose ? UINT_MAX : call->matrix->pattern->scatters + options->products_ahead,
        .forms_refused = call->backward && refuses_optional(call->backward),
        .few_keys = few_keys(scope->context),
        .units = scope->context->info->compute_units,
        .most_block_pieces = most_block_pieces(scope->context, semiring.add->ztype->size),
        .has_groups = !is_serial(scope->context),
    };
}

static GrB_Info find_forward(Scope *scope, Call *call) {
    if (call->forward) return GrB_SUCCESS;
    call->forward = call->matrix;
    return store_transpose(scope, &call->forward);
}

static GrB_Info find_backward(Scope *scope, Call *call) {
    if (call->backward) return GrB_SUCCESS;
    call->backward = call->matrix;
    return store_transpose(scope, &call->backward);
}

static GrB_Info measure_rows(Scope *scope, Call *call, SpmvFacts *facts) {
    const SpmvPlan *plan;
    TRY(find_backward(scope, call));
    TRY(spmv_plan(scope, call->backward, &plan));
    facts->survey = plan->survey;
    facts->filled_rows = plan->filled_rows;
    facts->forms_refused = refuses_optional(call->backward);
    return GrB_SUCCESS;
}

static GrB_Info measure(Scope *scope, Call *call, SpmvFact fact, SpmvFacts *facts) {
    facts->known |= 1U << fact;
    switch (fact) {
    case FACT_X_COUNT:
        TRY(count_entries(scope, &call->counted_x));
        facts->x_count = call->counted_x.count;
        return GrB_SUCCESS;
    case FACT_LONGEST_FORWARD:
        TRY(find_forward(scope, call));
        return bound_row_length(scope, call->forward, &facts->longest_forward);
    case FACT_LONGEST_BACKWARD:
        TRY(find_backward(scope, call));
        return bound_row_length(scope, call->backward, &facts->longest_backward);
    case FACT_TERMS:
        TRY(frontier_open(scope, &call->forward->entries, &call->counted_x, 0, &call->frontier));
        facts->terms = call->frontier.slots;
        return GrB_SUCCESS;
    default: return measure_rows(scope, call, facts);
    }
}

static GrB_Info choose(Scope *scope, Call *call, SpmvFacts *facts, SpmvChoice *choice) {
    while ((*choice = choose_spmv(scope->context->tuning, facts)).needs)
        TRY(measure(scope, call, choice->needs, facts));
    return GrB_SUCCESS;
}

static GrB_Info pull_by_form(Scope *scope, Store *matrix, Pull *pull, clgb_Method method) {
    const Form *form;
    if (method == CLGB_BUNDLED) {
        const Bundle *bundle;
        TRY(bundle_of(scope, matrix, &bundle));
        return spmv_segmented(scope, pull, bundle);
    }
    if (method == CLGB_DIAGONALS) {
        TRY(diagonals_of(scope, matrix, &form));
        return spmv_diagonals(scope, pull, form);
    }
    if (method == CLGB_SLICED_COO) {
        TRY(scoo_of(scope, matrix, pull->semiring.add->ztype->size, &form));
        return spmv_scoo(scope, pull, form);
    }
    TRY(sell_of(scope, matrix, &form));
    return spmv_sell(scope, pull, form);
}

/* The result gets its memory first, so that a form never stands in its way. */
static GrB_Info pull_all(Scope *scope, Call *call, clgb_Method method) {
    Pull pull;
    TRY(find_backward(scope, call));
    TRY(pull_open(scope, call->target, call->semiring, call->backward, call->x, method, &pull));
    pull.left_out = call->left_out;
    pull.replay = call->replay;
    bool general = method == CLGB_SEGMENTED || refuses_optional(call->backward);
    if (!general) {
        Scope optional = scope_optional(scope);
        TRY(close_optional(&optional, pull_by_form(&optional, call->backward, &pull, method), &general));
        if (general) store_refuse_optional(call->backward);
    }
    method_chosen(general ? CLGB_SEGMENTED : method);
    if (general) TRY(spmv_segmented(scope, &pull, NULL));
    TRY(pull_close(scope, call->target, &pull));
    if (pull.replay) replay_keep(scope, pull.replay, call->matrix, call->transposed, &pull.result);
    return GrB_SUCCESS;
}

/* For the methods that leave the writing to target_write. */
static GrB_Info multiply(Scope *scope, Call *call, SpmvChoice choice, Entries *t) {
    StoredMask mask;
    TRY(target_mask(scope, call->target, &mask));
    if (choice.method == CLGB_EXPAND_SORT_COMPRESS) TRY(find_backward(scope, call));
    method_chosen(choice.method);
    if (choice.method == CLGB_EXPAND_SORT_COMPRESS)
        return pull_on_host(scope, call->semiring, call->backward->entries, call->x->entries, &mask, t);
    if (choice.method == CLGB_DIRECTION_OPTIMISING) {
        const Search step = {call->semiring,
                             call->x,
                             call->counted_x.count,
                             mask,
                             choice.pushes ? call->forward : NULL,
                             choice.pulls ? call->backward : NULL,
                             choice.budget};
        return direction_optimising_step(scope, &step, t);
    }
    if (choice.stride)
        TRY(frontier_open(scope, &call->forward->entries, &call->counted_x, choice.stride, &call->frontier));
    if (call->frontier.slots == 0) return GrB_SUCCESS;
    if (semiring_runs_on_host(call->semiring)) return push_on_host(scope, call->semiring, &call->frontier, &mask, t);
    call->frontier.may_chain = call->may_chain;
    return push(scope, call->semiring, call->matrix->pattern, &call->frontier, &mask, t);
}

/* For the methods that leave the mask to it as well. */
static GrB_Info multiply_ignoring_mask(Scope *scope, const Call *call, clgb_Method method, Entries *t) {
    method_chosen(method);
    if (method == CLGB_ROW_LENGTHS) return row_lengths(scope, &call->matrix->entries, t);
    call->matrix->pattern->scatters++;
    return atomic_scatter(scope, call->semiring, call->matrix->entries, call->x, t);
}

/* A count stops where it has no more to say, and a promise of enough products takes it there. */
static void count_to_limit(const Tuning *tuning, atomic_uint *count, unsigned promised) {
    const unsigned so_far = atomic_load(count);
    if (so_far + promised < tuning->products_before_forms)
        atomic_fetch_add(count, 1);
    else if (so_far < tuning->products_before_forms)
        atomic_store(count, tuning->products_before_forms);
}

static void count_product(const Tuning *tuning, const Target *target, Store *matrix, bool transposed) {
    count_to_limit(tuning, &matrix->pattern->products[transposed], target->options.products_ahead);
    count_to_limit(tuning, &matrix->products[transposed], target->options.products_ahead);
}

static SpmvFacts open_call(const Scope *scope, Call *call) {
    *(call->transposed ? &call->forward : &call->backward) = call->matrix;
    call->may_chain = call->counted_x.layout != LAYOUT_FULL &&
                      may_chain_terms(scope->context->tuning, call->semiring, call->matrix->pattern,
                                      call->target->output->shape.ncols);
    return facts_at_hand(scope, call);
}

static GrB_Info multiply_and_write(Scope *scope, Call *call, SpmvChoice choice) {
    Entries result = no_entries(&call->target->output->shape, call->semiring.add->ztype);
    const bool wide = needs_wide(scope, result.ncols);
    const bool ignores_mask = choice.method == CLGB_ATOMIC_SCATTER || choice.method == CLGB_ROW_LENGTHS;
    TRY(ignores_mask ? multiply_ignoring_mask(scope, call, choice.method, &result)
                     : multiply(scope, call, choice, &result));
    if (result.wide != wide) TRY(await_count(scope, &result));
    TRY(convert_width(scope, &result, wide));
    return target_write(scope, call->target, &result, !ignores_mask);
}

static GrB_Info choose_and_multiply(Scope *scope, Call *call) {
    Store *matrix = call->matrix;
    SpmvFacts facts = open_call(scope, call);
    SpmvChoice choice;
    TRY(choose(scope, call, &facts, &choice));
    if (choice.missed_transpose) atomic_fetch_add(&matrix->pattern->missed_transposes, 1);
    if (visits_every_entry(choice.method)) {
        if (facts.allows_forms) count_product(scope->context->tuning, call->target, matrix, call->transposed);
        return pull_all(scope, call, choice.method);
    }
    return multiply_and_write(scope, call, choice);
}

GrB_Info spmv_without(Scope *scope, const Target *target, Semiring semiring, Store *matrix, bool transposed, Store *x,
                      LeftOut *left_out) {
    if (matrix->entries.count == 0 || x->entries.count == 0) {
        const Entries none = no_entries(&target->output->shape, semiring.add->ztype);
        return target_write(scope, target, &none, true);
    }
    const Tuning *tuning = scope->context->tuning;
    const unsigned with_values = atomic_load(&matrix->products[transposed]);
    ReplayOutcome outcome = KEPT_FOR_ANOTHER;
    ReplayKey key = {0};
    if (with_values > 0 && !left_out && has_replay_key(target, semiring, &x->entries)) {
        const unsigned ahead = target->options.products_ahead;
        key = (ReplayKey){
            identity_of_semiring(semiring, matrix->entries.type, x->entries.type), target->options.method,
            reuse_after(tuning, atomic_load(&matrix->pattern->products[transposed]) + ahead, with_values + ahead)};
        TRY(replay_product(scope, target->output, matrix, transposed, &x->entries, key, &outcome));
    }
    if (outcome == REPLAYED) {
        count_product(tuning, target, matrix, transposed);
        return GrB_SUCCESS;
    }
    Call call = {target, semiring, matrix, x, transposed, left_out, .counted_x = x->entries};
    if (outcome == WORTH_RECORDING) TRY(replay_new(scope, key, &call.replay));
    return choose_and_multiply(scope, &call);
}

static GrB_Info pull_flagged(Scope *scope, const Call *call) {
    Entries x = call->counted_x;
    Store *spread;
    TRY(convert_layout(scope, &x, LAYOUT_BITMAP));
    TRY(store_new(scope, &x, &spread));
    return spmv_stored(scope, call->target, call->semiring, call->matrix, call->transposed, spread);
}

GrB_Info spmv_uncounted(Scope *scope, const Target *target, Semiring semiring, Store *matrix, bool transposed,
                        Container *u, bool *is_done) {
    const Tuning *tuning = scope->context->tuning;
    Call call = {target, semiring, matrix, NULL, transposed, .counted_x = container_outline(u)};
    SpmvFacts facts = open_call(scope, &call);
    SpmvChoice choice = choose_spmv(tuning, &facts);
    const bool pulls =
        !choice.needs && visits_every_entry(choice.method) && facts.inputs / tuning->positions_per_entry <= facts.count;
    for (; choice.needs == FACT_X_COUNT || choice.needs == FACT_LONGEST_FORWARD; choice = choose_spmv(tuning, &facts))
        TRY(measure(scope, &call, choice.needs, &facts));
    const bool pushes = choice.stride && facts.x_count <= tuning->most_uncounted_slots / choice.stride;
    Snapshot now;
    if (pulls || pushes) TRY(container_read_flagged(scope, u, &now, &call.counted_x));
    *is_done = is_flagged(&call.counted_x);
    if (!*is_done) return GrB_SUCCESS;
    return pulls ? pull_flagged(scope, &call) : multiply_and_write(scope, &call, choice);
}
