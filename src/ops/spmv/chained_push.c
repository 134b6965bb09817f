/* A push with no sort. Its terms are chained by position in a hash table and marked in a bitmap, which gives the result
 * its order. Pushes take two sets of tables in turn, and each clears that of the one before. A short push clears just
 * what it has marked of the bitmap, so that its size costs nothing. */
#include "algebra/prelude.h"
#include "ops/spmv/atomic_scatter.h"
#include "ops/spmv/chains.h"
#include "ops/spmv/push.h"
#include "ops/spmv/push_tables.h"
#include "primitives/array.h"
#include "primitives/late_count.h"
#include "runtime/status.h"
#include "storage/convert.h"

#include "kernel_sources.h"

enum { MOST_SHORT_BUCKET_BITS = 16, SHORT_SET_WORDS = SET_HEADER + (2 << MOST_SHORT_BUCKET_BITS) };
enum { SUMMARISED_BITS = 10, RANKED_BITS = 14 }; /* of the least region: a word of the summary, and a group's round */
enum { SLOTS_PER_BUCKET = 4, PUSHES_BEFORE_TABLES = 1, PAUSED_PUSHES = 32 };

typedef struct {
    Semiring semiring;
    const Frontier *frontier;
    KernelMask mask;
    bool is_short;
    unsigned folding; /* chains.h */
    bool has_gaps;    /* the slots that have no term are not written */
    uint64_t lanes;   /* work-items for each source */
    uint64_t set_at, bucket_bits, bitmap_at, bitmap_words, region_bits;
    Buffer *tables, *links, *terms, *answer;
} Chains;

#define SHAPE_ARGS(c) U32((c)->frontier->x.nrows), U32((c)->frontier->a.ncols)
#define TERMS_ARGS(c) BUF((c)->terms), U64((c)->folding == BY_PICKING ? exact_identity((c)->semiring).words[0] : 0)
#define STALE_ARGS(tables) U32((tables)->stale_at), U32((tables)->stale_words)
#define TABLES_ARGS(c)                                                                                                 \
    U32((c)->set_at), U32((c)->bucket_bits), U32((c)->bitmap_at), U32((c)->bitmap_words), U32((c)->region_bits),       \
        BUF((c)->tables)

static uint64_t set_words(const Chains *c) { return SET_HEADER + ((uint64_t)2 << c->bucket_bits); }
static uint64_t region_count(const Chains *c) { return divide_up(32 * c->bitmap_words, (uint64_t)1 << c->region_bits); }

static GrB_Info count_chains_late(Scope *scope, const Chains *c, Tables *tables, Entries *t) {
    TRY(count_late(scope, c->answer, NULL, t));
    t->late->alarm = &tables->has_met_long_chain;
    t->late->alarm_owner = retain(tables);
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

static GrB_Info program_for(Scope *scope, const Chains *c, bool lists, Program **program) {
    const clgb_Context context = scope->context;
    Prelude prelude;
    prelude_open(&prelude, false);
    prelude_semiring(&prelude, c->semiring, c->frontier->a.type, c->frontier->x.type);
    prelude_flag(&prelude, "IS_SHORT", c->is_short);
    prelude_number(&prelude, "FOLDING", c->folding);
    if (c->folding == BY_PICKING) describe_picking(&prelude, context, c->semiring.add->ztype->size);
    prelude.work_group = context->is_nvidia && lists ? context->tuning->small_merge_group : context->work_group;
    return program_get(scope, kernel_ops_spmv_chained_push, &prelude, program);
}

static uint64_t groups_for_slots(const Scope *scope, const Chains *c, const Program *program) {
    return is_serial(scope->context) ? 1 : groups_for_items(scope, program, c->frontier->x.count * c->lanes);
}

static GrB_Info chain_terms(Scope *scope, const Chains *c, Program *program) {
    const Frontier *frontier = c->frontier;
    const Entries *a = &frontier->a;
    const Entries *x = &frontier->x;
    return launch(scope, program, "chain_terms", groups_for_slots(scope, c, program),
                  ARGS(U32(frontier->slots), U32(frontier->stride), U32(c->lanes), U32(c->has_gaps), SHAPE_ARGS(c),
                       BUF(a->offsets), BUF(a->cols), BUF(a->values), U32(value_step(a)), BUF(row_array(x)),
                       BUF(x->cols), BUF(x->values), BUF(x->present), U32(x->layout), U32(value_step(x)),
                       MASK_ARGS(c->mask), TABLES_ARGS(c), BUF(c->links), TERMS_ARGS(c)));
}

/* An iso result has the one term for its value, which the kernel that lists it does not write. */
static GrB_Info result_new(Scope *scope, const Chains *c, Entries *t) {
    t->values = c->terms;
    return list_arrays_new(scope, t);
}

/* The result has room for the worst case, so its count may be read later. */
static GrB_Info push_short(Scope *scope, Chains *c, Pattern *pattern, Entries *t) {
    Program *chaining;
    Program *listing;
    Tables *tables;
    c->bucket_bits = c->folding == BY_CHAINS ? smaller(bits_for(2 * c->frontier->slots), MOST_SHORT_BUCKET_BITS) : 1;
    c->bitmap_at = (uint64_t)2 * SHORT_SET_WORDS;
    c->region_bits =
        larger(bits_for(divide_up(32 * c->bitmap_words, is_serial(scope->context) ? 1 : REGIONS)), SUMMARISED_BITS);
    TRY(program_for(scope, c, false, &chaining));
    TRY(program_for(scope, c, true, &listing));
    t->count = smaller(c->frontier->slots, t->nrows * t->ncols);
    TRY(result_new(scope, c, t));
    const uint64_t words = c->bitmap_at + c->bitmap_words + divide_up(c->bitmap_words, 32);
    TRY(take_tables(scope, pattern, CACHE_PUSH_TABLES, words, words, &tables));
    const bool is_late = suits_flags(scope->context, t->count) && !tables->has_met_long_chain;
    c->set_at = SHORT_SET_WORDS - tables->stale_at;
    c->tables = tables->words;
    TRY(chain_terms(scope, c, chaining));
    TRY(launch(scope, listing, "list_chains", region_count(c),
               ARGS(U32(c->frontier->slots), SHAPE_ARGS(c), TABLES_ARGS(c), STALE_ARGS(tables), U32(!is_late),
                    BUF(c->links), BUF(c->terms), BUF(c->answer), BUF(t->offsets), BUF(t->cols),
                    BUF(t->iso ? NULL : t->values))));
    return_tables(tables, c->set_at, set_words(c));
    return is_late ? count_chains_late(scope, c, tables, t) : answer_read(c->answer, &t->count, sizeof t->count);
}

/* Each half of the tables has a set, a bitmap and its summary. They get room to grow. The first push by chains is
 * counted at once, since a long chain would be dear to search for among so many slots; so is one that would mostly
 * waste its room. */
static GrB_Info push_long(Scope *scope, Chains *c, Pattern *pattern, Entries *t) {
    Program *program;
    Buffer *bases;
    Tables *tables;
    Tables *sums = NULL;
    c->bucket_bits = c->folding == BY_CHAINS ? bits_for(c->frontier->slots / SLOTS_PER_BUCKET) : 1;
    c->region_bits = larger(bits_for(divide_up(32 * c->bitmap_words, TILE - 1)), RANKED_BITS);
    const uint64_t used = set_words(c) + c->bitmap_words + 4 * divide_up(c->bitmap_words, 16);
    TRY(program_for(scope, c, false, &program));
    TRY(buffer_new(scope, 2 * region_count(c), sizeof(uint32_t), &bases));
    TRY(take_tables(scope, pattern, CACHE_LONG_PUSH_TABLES, 2 * used, 2 * (used + set_words(c)), &tables));
    c->set_at = tables->count / 2 - tables->stale_at;
    c->bitmap_at = c->set_at + set_words(c);
    c->tables = tables->words;
    t->count = smaller(c->frontier->slots, t->nrows * t->ncols);
    const bool is_late = suits_flags(scope->context, t->count) && !is_mostly_waste(t->count, c->frontier->x.count) &&
                         (c->folding != BY_CHAINS || (tables->stale_words && !tables->has_met_long_chain));
    c->has_gaps |= !is_late;
    const uint64_t sum_words = t->nrows * t->ncols * t->type->size / sizeof(uint32_t);
    if (c->folding == BY_PICKING) TRY(take_tables(scope, pattern, CACHE_PUSH_SUMS, sum_words, sum_words, &sums));
    if (sums) c->terms = sums->words;
    TRY(chain_terms(scope, c, program));
    TRY(launch(scope, program, "rank_words", region_count(c), ARGS(TABLES_ARGS(c), BUF(bases), BUF(c->answer))));
    if (!is_late) TRY(answer_read(c->answer, &t->count, sizeof t->count));
    if (t->count == 0 || t->count >= COUNT_ALARM) return GrB_SUCCESS;
    TRY(result_new(scope, c, t));
    TRY(launch(scope, program, "fold_chains", groups_for_slots(scope, c, program),
               ARGS(U32(c->frontier->slots), U32(c->frontier->stride), U32(c->lanes), SHAPE_ARGS(c), TABLES_ARGS(c),
                    STALE_ARGS(tables), BUF(bases), BUF(c->links), TERMS_ARGS(c), BUF(t->offsets), BUF(t->cols),
                    BUF(t->iso ? NULL : t->values))));
    return_tables(tables, c->set_at, used);
    if (sums) return_tables(sums, 0, 0);
    return is_late ? count_chains_late(scope, c, tables, t) : GrB_SUCCESS;
}

/* Most rows then take one turn, and few work-items have none. A word has a bit for each turn. */
static uint64_t lanes_for(const Frontier *frontier) {
    const uint64_t mean = divide_up(frontier->a.count, frontier->a.nrows);
    return smaller(frontier->stride, larger(mean + mean / 4, divide_up(frontier->stride, 32)));
}

static unsigned folding_for(clgb_Context context, const Chains *c, const Entries *t) {
    if (gives_one_value(c->semiring, &c->frontier->a, &c->frontier->x)) return ALL_EQUAL;
    const bool has_room = t->nrows * t->ncols <= context->tuning->most_picked_bytes / t->type->size;
    return !c->is_short && has_room && can_scatter(context, c->semiring) ? BY_PICKING : BY_CHAINS;
}

static GrB_Info push_by_chains(Scope *scope, Chains *c, Pattern *pattern, const StoredMask *mask, Entries *t) {
    const Entries *x = &c->frontier->x;
    const uint64_t slots = c->frontier->slots;
    c->bitmap_words = 4 * (t->nrows * t->ncols / 128 + 1);
    t->layout = is_vector(x) ? LAYOUT_SPARSE : LAYOUT_CSR;
    t->wide = false;
    c->folding = folding_for(scope->context, c, t);
    c->has_gaps = c->folding != BY_CHAINS;
    t->iso = c->folding == ALL_EQUAL;
    c->lanes = c->is_short ? c->frontier->stride : lanes_for(c->frontier);
    TRY(view_mask(scope, mask, false, &c->mask));
    TRY(force_entries(&c->mask.entries));
    TRY(force_entries(x));
    TRY(buffer_new(scope, slots, 3 * sizeof(uint32_t), &c->links));
    if (c->folding != BY_PICKING) TRY(buffer_new(scope, t->iso ? 1 : slots, t->type->size, &c->terms));
    TRY(answer_new(scope, &c->answer));
    return c->is_short ? push_short(scope, c, pattern, t) : push_long(scope, c, pattern, t);
}

GrB_Info push(Scope *scope, Semiring semiring, Pattern *pattern, const Frontier *frontier, const StoredMask *mask,
              Entries *t) {
    if (suits_chains(scope->context, pattern, frontier)) {
        Chains chains = {semiring, frontier, .is_short = is_short(scope->context, frontier)};
        Entries made = *t;
        TRY(push_by_chains(scope, &chains, pattern, mask, &made));
        if (made.count > 0 && made.count < COUNT_ALARM) *t = made;
        if (made.count < COUNT_ALARM) return GrB_SUCCESS;
        pattern->paused_pushes = PAUSED_PUSHES;
    }
    const Entries shape = *t;
    t->layout = LAYOUT_SPARSE;
    TRY(spmspv(scope, semiring, frontier, mask, t));
    if (!is_vector(&shape)) TRY(await_count(scope, t));
    return unflatten(scope, t, &shape);
}
