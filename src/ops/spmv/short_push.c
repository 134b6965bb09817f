/* A push whose terms are chained by column in a hash table and marked in a bitmap, from which one group lists the
 * result in order. It leaves both tables clear, so their size costs nothing. */
#include "algebra/prelude.h"
#include "ops/spmv/push.h"
#include "runtime/status.h"

#include "kernel_sources.h"

#include <stdlib.h>

enum { BUCKETS = 1 << 16, PUSHES_BEFORE_TABLES = 1 };

typedef struct {
    Shared shared;
    Buffer *words;        /* the buckets, the bitmap's summary, and the bitmap */
    atomic_bool is_taken; /* and stays so if a call fails midway */
} Tables;

static void tables_destroy(void *object) {
    release(((Tables *)object)->words);
    free(object);
}

static uint64_t summary_words(const Entries *a) { return divide_up(a->ncols, (uint64_t)32 * 32); }

static GrB_Info derive_tables(Scope *scope, Store *matrix, void **derived) {
    Buffer *words;
    TRY(buffer_new_zeroed(scope, BUCKETS + 33 * summary_words(&matrix->entries), sizeof(uint32_t), &words));
    Tables *tables = scope_new(scope, sizeof *tables, tables_destroy);
    if (!tables) return GrB_OUT_OF_MEMORY;
    tables->words = retain(words);
    *derived = tables;
    return GrB_SUCCESS;
}

static bool picks_a_real(const Operator *add) {
    return add->ztype->class == CLASS_FLOAT && preference_of(add) != NO_PREFERENCE;
}

/* A chain is in no order, so the monoid must give the same bits in any, once the first and last terms are in place. */
bool may_chain_terms(const Tuning *tuning, Semiring semiring, uint64_t outputs) {
    const Operator *add = semiring.add;
    const bool is_exact = is_associative(add) && (add->ztype->class != CLASS_FLOAT || picks_by_order(add) ||
                                                  picks_a_real(add) || keeps_first(add, semiring.multiply));
    return is_exact && !semiring_is_guarded(semiring) && outputs <= tuning->widest_short_push;
}

bool suits_short_push(const Tuning *tuning, Semiring semiring, Store *forward, const Frontier *frontier) {
    return frontier->stride && !frontier->a.wide && frontier->slots <= tuning->longest_short_push &&
           may_chain_terms(tuning, semiring, frontier->a.ncols) &&
           (forward->pattern->short_pushes >= PUSHES_BEFORE_TABLES ||
            forward->pattern->short_pushes++ >= PUSHES_BEFORE_TABLES);
}

static GrB_Info program_for(Scope *scope, Semiring semiring, const Frontier *frontier, bool is_lone,
                            Program **program) {
    Prelude prelude;
    prelude_open(&prelude, false);
    prelude_semiring(&prelude, semiring, frontier->a.type, frontier->x.type);
    prelude_number(&prelude, "BUCKETS", BUCKETS);
    prelude_flag(&prelude, "PICKS_A_REAL", picks_a_real(semiring.add));
    prelude.work_group =
        scope->context->is_nvidia && is_lone ? scope->context->tuning->small_merge_group : scope->context->work_group;
    return program_get(scope, kernel_ops_spmv_short_push, &prelude, program);
}

GrB_Info short_push(Scope *scope, Semiring semiring, Store *forward, const Frontier *frontier,
                    const StoredMask *stored_mask, Entries *t) {
    const uint64_t slots = frontier->slots;
    const uint64_t summary = summary_words(&frontier->a);
    void *cached;
    KernelMask mask;
    Program *chaining;
    Program *listing;
    Buffer *links;
    Buffer *terms;
    Buffer *answer;
    TRY(pattern_derived(scope, forward, CACHE_PUSH_TABLES, derive_tables, &cached));
    TRY(view_mask(scope, stored_mask, false, &mask));
    TRY(force_entries(&mask.entries));
    TRY(program_for(scope, semiring, frontier, false, &chaining));
    TRY(program_for(scope, semiring, frontier, true, &listing));
    TRY(buffer_new(scope, slots, 3 * sizeof(uint32_t), &links));
    TRY(buffer_new(scope, slots, t->type->size, &terms));
    TRY(buffer_new(scope, slots, sizeof(uint32_t), &t->cols));
    TRY(buffer_new(scope, slots, t->type->size, &t->values));
    TRY(answer_new(scope, &answer));
    Tables *tables = cached;
    if (atomic_exchange(&tables->is_taken, true)) return spmspv(scope, semiring, frontier, stored_mask, t);
    TRY(launch(scope, chaining, "chain_terms", groups_for_items(scope, chaining, is_serial(scope->context) ? 1 : slots),
               ARGS(U32(slots), U32(frontier->stride), U32(summary), BUF(frontier->a.offsets), BUF(frontier->a.cols),
                    BUF(frontier->a.values), U32(value_step(&frontier->a)), BUF(frontier->x.cols),
                    BUF(frontier->x.values), U32(value_step(&frontier->x)), MASK_ARGS(mask), BUF(tables->words),
                    BUF(links), BUF(terms))));
    TRY(launch(scope, listing, "list_chains", 1,
               ARGS(U32(slots), U32(summary), BUF(tables->words), BUF(links), BUF(terms), BUF(answer), BUF(t->cols),
                    BUF(t->values))));
    tables->is_taken = false;
    t->wide = false;
    return answer_read(answer, &t->count, sizeof t->count);
}
