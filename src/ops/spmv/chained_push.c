/* A push with no sort. Its terms are chained by position in a hash table and marked in a bitmap, which gives the result
 * its order. For a short push, one group lists that and leaves both tables clear, so their size costs nothing. */
#include "algebra/prelude.h"
#include "ops/spmv/chains.h"
#include "ops/spmv/push.h"
#include "primitives/scan.h"
#include "runtime/status.h"
#include "storage/convert.h"

#include "kernel_sources.h"

#include <stdlib.h>

enum { SHORT_BUCKET_BITS = 16, SLOTS_PER_BUCKET = 4, PUSHES_BEFORE_TABLES = 1, PAUSED_PUSHES = 32 };

typedef struct {
    Shared shared;
    Buffer *words;
    uint64_t count;
    atomic_bool is_taken; /* and stays so if a call fails midway */
} Tables;

typedef struct {
    Semiring semiring;
    const Frontier *frontier;
    KernelMask mask;
    bool is_short;
    uint64_t bucket_bits, bitmap_words;
    Buffer *tables, *links, *terms, *answer;
} Chains;

#define SHAPE_ARGS(c) U32((c)->frontier->x.nrows), U32((c)->frontier->a.ncols)
#define TABLES_ARGS(c) U32((c)->bucket_bits), U32((c)->bitmap_words), BUF((c)->tables)

static uint64_t table_words(const Chains *c) {
    return TABLES_HEADER + ((uint64_t)2 << c->bucket_bits) + c->bitmap_words +
           (c->is_short ? divide_up(c->bitmap_words, 32) : 0);
}

static void tables_destroy(void *object) {
    release(((Tables *)object)->words);
    free(object);
}

/* The pattern's, unless they are too small or in use. */
static GrB_Info take_tables(Scope *scope, Pattern *pattern, uint64_t count, Tables **tables) {
    void *cached;
    Buffer *words;
    TRY(caches_find(scope, &pattern->caches, CACHE_PUSH_TABLES, &cached));
    *tables = cached;
    if (*tables && (*tables)->count >= count && !atomic_exchange(&(*tables)->is_taken, true)) return GrB_SUCCESS;
    TRY(buffer_new_zeroed(scope, count, sizeof(uint32_t), &words));
    *tables = scope_new(scope, sizeof **tables, tables_destroy);
    if (!*tables) return GrB_OUT_OF_MEMORY;
    (*tables)->words = retain(words);
    (*tables)->count = count;
    (*tables)->is_taken = true;
    caches_replace(scope, &pattern->caches, CACHE_PUSH_TABLES, *tables);
    return GrB_SUCCESS;
}

bool may_chain_terms(const Tuning *tuning, Semiring semiring, Pattern *pattern, uint64_t outputs) {
    if (pattern->indices.wide || semiring_is_guarded(semiring) || outputs > tuning->widest_chained_push) return false;
    if (pattern->paused_pushes <= 0) return true;
    pattern->paused_pushes--;
    return false;
}

static bool is_short(clgb_Context context, const Frontier *frontier) {
    return frontier->slots <= (context->always_large ? LANES : context->tuning->longest_short_push);
}

/* One short push is not worth the tables. */
static bool suits_chains(clgb_Context context, Pattern *pattern, const Frontier *frontier) {
    return frontier->may_chain && frontier->stride && !frontier->a.wide &&
           frontier->slots <= context->tuning->longest_chained_push &&
           (!is_short(context, frontier) || pattern->short_pushes >= PUSHES_BEFORE_TABLES ||
            pattern->short_pushes++ >= PUSHES_BEFORE_TABLES);
}

static GrB_Info program_for(Scope *scope, const Chains *c, bool is_lone, Program **program) {
    const clgb_Context context = scope->context;
    Prelude prelude;
    prelude_open(&prelude, false);
    prelude_semiring(&prelude, c->semiring, c->frontier->a.type, c->frontier->x.type);
    prelude_flag(&prelude, "IS_SHORT", c->is_short);
    prelude.work_group = context->is_nvidia && is_lone ? context->tuning->small_merge_group : context->work_group;
    return program_get(scope, kernel_ops_spmv_chained_push, &prelude, program);
}

static uint64_t groups_for_slots(const Scope *scope, const Chains *c, const Program *program) {
    return is_serial(scope->context) ? 1 : groups_for_items(scope, program, c->frontier->slots);
}

static GrB_Info chain_terms(Scope *scope, const Chains *c, Program *program) {
    const Frontier *frontier = c->frontier;
    const Entries *a = &frontier->a;
    const Entries *x = &frontier->x;
    return launch(scope, program, "chain_terms", groups_for_slots(scope, c, program),
                  ARGS(U32(frontier->slots), U32(frontier->stride), SHAPE_ARGS(c), BUF(a->offsets), BUF(a->cols),
                       BUF(a->values), U32(value_step(a)), BUF(row_array(x)), BUF(x->cols), BUF(x->values),
                       U32(x->layout), U32(value_step(x)), MASK_ARGS(c->mask), TABLES_ARGS(c), BUF(c->links),
                       BUF(c->terms)));
}

static GrB_Info allocate(Scope *scope, uint64_t room, Entries *t) {
    if (!is_vector(t)) TRY(buffer_new(scope, t->nrows + 1, sizeof(uint32_t), &t->offsets));
    TRY(buffer_new(scope, room, sizeof(uint32_t), &t->cols));
    return buffer_new(scope, room, t->type->size, &t->values);
}

/* The result has room for the worst case, so the one read comes last. */
static GrB_Info push_short(Scope *scope, Chains *c, Pattern *pattern, Entries *t) {
    Program *chaining;
    Program *listing;
    Tables *tables;
    c->bucket_bits = SHORT_BUCKET_BITS;
    TRY(program_for(scope, c, false, &chaining));
    TRY(program_for(scope, c, true, &listing));
    TRY(allocate(scope, smaller(c->frontier->slots, t->nrows * t->ncols), t));
    TRY(take_tables(scope, pattern, table_words(c), &tables));
    c->tables = tables->words;
    TRY(chain_terms(scope, c, chaining));
    TRY(launch(scope, listing, "list_chains", 1,
               ARGS(U32(c->frontier->slots), SHAPE_ARGS(c), TABLES_ARGS(c), BUF(c->links), BUF(c->terms),
                    BUF(c->answer), BUF(t->offsets), BUF(t->cols), BUF(t->values))));
    tables->is_taken = false;
    return answer_read(c->answer, &t->count, sizeof t->count);
}

/* The groups that rank the bitmap are so few that one launch scans their counts. */
static GrB_Info push_long(Scope *scope, Chains *c, Entries *t) {
    const uint64_t stretch = TILE * divide_up(tiles_of(c->bitmap_words), TILE - 1);
    const uint64_t groups = divide_up(c->bitmap_words, stretch);
    Program *program;
    Buffer *bases;
    for (c->bucket_bits = 1; (uint64_t)SLOTS_PER_BUCKET << c->bucket_bits < c->frontier->slots;) c->bucket_bits++;
    TRY(program_for(scope, c, false, &program));
    TRY(buffer_new(scope, groups + 1, sizeof(uint32_t), &bases));
    TRY(buffer_new(scope, table_words(c) + c->bitmap_words, sizeof(uint32_t), &c->tables));
    TRY(buffer_fill(c->tables, 0, 0, table_words(c) * sizeof(uint32_t)));
    TRY(chain_terms(scope, c, program));
    TRY(launch(scope, program, "rank_words", groups, ARGS(U32(stretch), TABLES_ARGS(c), BUF(bases))));
    TRY(scan(scope, false, bases, groups, c->answer));
    TRY(answer_read(c->answer, &t->count, sizeof t->count));
    if (t->count == 0 || t->count >= TOO_LONG) return GrB_SUCCESS;
    TRY(allocate(scope, t->count, t));
    return launch(scope, program, "fold_chains", groups_for_slots(scope, c, program),
                  ARGS(U32(c->frontier->slots), SHAPE_ARGS(c), U32(stretch), TABLES_ARGS(c), BUF(bases), BUF(c->links),
                       BUF(c->terms), BUF(t->offsets), BUF(t->cols), BUF(t->values)));
}

static GrB_Info push_by_chains(Scope *scope, Chains *c, Pattern *pattern, const StoredMask *mask, Entries *t) {
    const Entries *x = &c->frontier->x;
    const uint64_t slots = c->frontier->slots;
    c->bitmap_words = t->nrows * t->ncols / 32 + 1;
    t->layout = is_vector(x) ? LAYOUT_SPARSE : LAYOUT_CSR;
    t->wide = false;
    TRY(view_mask(scope, mask, false, &c->mask));
    TRY(force_entries(&c->mask.entries));
    TRY(force_entries(x));
    TRY(buffer_new(scope, slots, (c->is_short ? 3 : 2) * sizeof(uint32_t), &c->links));
    TRY(buffer_new(scope, slots, t->type->size, &c->terms));
    TRY(answer_new(scope, &c->answer));
    return c->is_short ? push_short(scope, c, pattern, t) : push_long(scope, c, t);
}

GrB_Info push(Scope *scope, Semiring semiring, Pattern *pattern, const Frontier *frontier, const StoredMask *mask,
              Entries *t) {
    if (suits_chains(scope->context, pattern, frontier)) {
        Chains chains = {semiring, frontier, .is_short = is_short(scope->context, frontier)};
        Entries made = *t;
        TRY(push_by_chains(scope, &chains, pattern, mask, &made));
        if (made.count > 0 && made.count < TOO_LONG) *t = made;
        if (made.count < TOO_LONG) return GrB_SUCCESS;
        pattern->paused_pushes = PAUSED_PUSHES;
    }
    const Entries shape = *t;
    t->layout = LAYOUT_SPARSE;
    TRY(spmspv(scope, semiring, frontier, mask, t));
    return unflatten(scope, t, &shape);
}
