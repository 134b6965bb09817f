#include "ops/spmv/scoo.h"

#include "algebra/prelude.h"
#include "ops/spmv/scoo_format.h"
#include "primitives/array.h"
#include "primitives/ranks.h"
#include "primitives/scan.h"
#include "primitives/sort.h"
#include "storage/convert.h"

#include "kernel_sources.h"

#include <stdlib.h>

enum { WORD = sizeof(uint32_t), FEWEST_STRIPE_BITS = 5, MOST_STRIPE_BITS = 16 };

typedef struct {
    Program *program;
    Entries a; /* in CSR */
    size_t sum_size;
    uint64_t blocks, stripes;
    Buffer *keys, *rests, *entries; /* sorted */
    BlockStart *starts;
    Scoo *scoo;
} Building;

static void scoo_destroy(void *object) {
    Scoo *scoo = object;
    release(scoo->plan);
    for (size_t i = 0; i < SCOO_BUFFERS; i++) release(scoo->buffers[i]);
    free(scoo);
}

static GrB_Info add_buffer(Scope *scope, Scoo *scoo, size_t which, uint64_t count, size_t item_size) {
    Buffer *buffer;
    TRY(buffer_new(scope, count, item_size, &buffer));
    scoo->buffers[which] = retain(buffer);
    return GrB_SUCCESS;
}

static GrB_Info add_numbers(Scope *scope, Scoo *scoo, size_t which, const uint32_t *numbers, uint64_t count) {
    TRY(add_buffer(scope, scoo, which, count, WORD));
    return buffer_write(scoo->buffers[which], 0, numbers, count * WORD);
}

uint64_t block_pieces_for(const Tuning *tuning, uint64_t most, uint64_t pieces, uint64_t entries, uint64_t x_bytes) {
    const double entries_wanted = (double)x_bytes / CACHE_LINE * tuning->entries_per_line;
    const uint64_t wanted = (uint64_t)(entries_wanted * (double)pieces / (double)entries);
    const uint64_t blocks = divide_up(pieces, smaller(most, larger(wanted, tuning->fewest_block_pieces)));
    return divide_up(divide_up(pieces, blocks), 32) * 32;
}

static GrB_Info cut_rows(Scope *scope, Building *b) {
    const Entries *a = &b->a;
    Scoo *scoo = b->scoo;
    scoo->turn_bits = (unsigned)smaller(MOST_TURN_BITS, (uint64_t)__builtin_clz((unsigned)(a->ncols - 1) | 1));
    TRY(add_buffer(scope, scoo, ROW_FIRSTS, a->nrows + 1, WORD));
    Buffer *firsts = scoo->buffers[ROW_FIRSTS];
    TRY(launch(scope, b->program, "count_dealt_pieces", tiles_of(a->nrows),
               ARGS(U32(a->nrows), U32(scoo->turn_bits), BUF(a->offsets), BUF(firsts))));
    TRY(scan_and_read(scope, false, firsts, a->nrows, &scoo->pieces));
    SpmvPlan *plan;
    TRY(plan_rows(scope, &(Entries){.layout = LAYOUT_CSR, a->nrows, .count = scoo->pieces, .offsets = firsts}, true,
                  &plan));
    scoo->plan = retain(plan);
    scoo->block_pieces = block_pieces_for(scope->context->tuning, most_block_pieces(scope->context, b->sum_size),
                                          scoo->pieces, a->count, a->ncols * b->sum_size);
    b->blocks = divide_up(scoo->pieces, scoo->block_pieces);
    return GrB_SUCCESS;
}

/* A stripe is about a cache line of x, unless the keys would then be too many. */
static GrB_Info sort_blocks(Scope *scope, Building *b) {
    const Entries *a = &b->a;
    Scoo *scoo = b->scoo;
    Buffer *spans;
    scoo->stripe_bits = FEWEST_STRIPE_BITS;
    while ((b->stripes = ((a->ncols - 1) >> scoo->stripe_bits) + 1) * b->blocks > INT32_MAX) scoo->stripe_bits++;
    if (scoo->stripe_bits > MOST_STRIPE_BITS) return FAIL(GrB_OUT_OF_MEMORY, "the blocks would have over 2^31 stripes");
    TRY(find_spans(scope, rows_of_entries(a), &spans));
    TRY(buffer_new(scope, a->count, WORD, &b->keys));
    TRY(buffer_new(scope, a->count, WORD, &b->rests));
    TRY(launch(scope, b->program, "key_entries", tiles_of(a->count),
               ARGS(U32(a->count), U32(a->nrows), U32(scoo->block_pieces), U32(scoo->stripe_bits), U32(b->stripes),
                    BUF(a->offsets), BUF(a->cols), BUF(spans), BUF(scoo->buffers[ROW_FIRSTS]), BUF(b->keys),
                    BUF(b->rests))));
    return sort_with_cargo(scope, false, a->count, b->blocks * b->stripes, &b->keys, &b->entries, &b->rests);
}

static GrB_Info pad_blocks(Scope *scope, Building *b) {
    const uint64_t round_slots = scope->context->tuning->round_slots;
    const size_t bytes = (b->blocks + 1) * sizeof *b->starts;
    Scoo *scoo = b->scoo;
    if (!(b->starts = scope_array(scope, 1, bytes))) return GrB_OUT_OF_MEMORY;
    TRY(add_buffer(scope, scoo, BLOCK_STARTS, 1, bytes));
    TRY(launch(scope, b->program, "find_blocks", groups_for_items(scope, b->program, b->blocks + 1),
               ARGS(U32(b->blocks), U32(b->a.count), U32(b->stripes), BUF(b->keys), BUF(scoo->buffers[BLOCK_STARTS]))));
    TRY(buffer_read(scoo->buffers[BLOCK_STARTS], 0, b->starts, bytes));
    for (BlockStart *start = b->starts; start < b->starts + b->blocks; start++)
        start[1].round = start->round + (unsigned)divide_up(start[1].entry - start->entry, round_slots);
    scoo->slots = b->starts[b->blocks].round * round_slots;
    if (scoo->slots > INT32_MAX) return FAIL(GrB_OUT_OF_MEMORY, "the rounds would have over 2^31 slots");
    return buffer_write(scoo->buffers[BLOCK_STARTS], 0, b->starts, bytes);
}

static GrB_Info arrange_rounds(Scope *scope, const Building *b) {
    const uint64_t rounds = b->starts[b->blocks].round;
    Scoo *scoo = b->scoo;
    Buffer *const *buffers = scoo->buffers;
    TRY(add_buffer(scope, scoo, ROUNDS, rounds, sizeof(Round)));
    TRY(add_buffer(scope, scoo, CODES, scoo->slots, WORD));
    TRY(add_buffer(scope, scoo, PLACES, scoo->slots, sizeof(uint16_t)));
    TRY(add_buffer(scope, scoo, SOURCES, scoo->slots, WORD));
    return launch(scope, b->program, "arrange_rounds", rounds,
                  ARGS(U32(b->blocks), U32(scoo->stripe_bits), U32(b->stripes), U32(scoo->turn_bits),
                       BUF(buffers[BLOCK_STARTS]), BUF(b->keys), BUF(b->rests), BUF(b->entries), BUF(buffers[CODES]),
                       BUF(buffers[PLACES]), BUF(buffers[SOURCES]), BUF(buffers[ROUNDS])));
}

/* In slots that take as long. */
static uint64_t cost_of_round(const Tuning *tuning, Round round) {
    return tuning->round_slots + (uint64_t)round.stripes * tuning->slots_per_stripe +
           (uint64_t)round.turns * tuning->slots_per_turn;
}

/* The groups all run at once, so each gets a run of rounds of the same cost. A job ends where that or a block does. */
static GrB_Info schedule_jobs(Scope *scope, const Building *b) {
    const Tuning *tuning = scope->context->tuning;
    const uint64_t count = b->starts[b->blocks].round;
    const uint64_t groups = smaller(count, scoo_groups(tuning, scope->context->info->compute_units, b->a.count));
    const uint64_t block_cost = b->scoo->block_pieces * tuning->slots_per_piece;
    Scoo *scoo = b->scoo;
    Round *rounds = scope_array(scope, count, sizeof *rounds);
    uint32_t *schedule = scope_array(scope, 2 * groups + b->blocks + 2, WORD);
    uint32_t *block_jobs = scope_array(scope, b->blocks + 1, WORD);
    if (!rounds || !schedule || !block_jobs) return GrB_OUT_OF_MEMORY;
    TRY(buffer_read(scoo->buffers[ROUNDS], 0, rounds, count * sizeof *rounds));
    uint64_t total = b->blocks * block_cost;
    for (uint64_t round = 0; round < count; round++) total += cost_of_round(tuning, rounds[round]);

    uint32_t *job_rounds = schedule + groups + 1;
    uint64_t group = 0;
    uint32_t jobs = 0;
    for (uint64_t round = 0, block = 0, spent = 0; round < count; spent += cost_of_round(tuning, rounds[round++])) {
        const bool begins_group = group < groups && spent * groups >= total * group;
        const bool begins_block = round == b->starts[block].round;
        if (begins_group) schedule[group++] = jobs;
        if (begins_block) block_jobs[block++] = jobs;
        if (begins_block) spent += block_cost;
        if (begins_group || begins_block) job_rounds[jobs++] = (uint32_t)round;
    }
    while (group <= groups) schedule[group++] = jobs;
    block_jobs[b->blocks] = jobs;
    job_rounds[jobs] = (uint32_t)count;
    scoo->groups = groups;
    scoo->jobs = jobs;
    TRY(add_numbers(scope, scoo, BLOCK_JOBS, block_jobs, b->blocks + 1));
    return add_numbers(scope, scoo, SCHEDULE, schedule, groups + jobs + 2);
}

static GrB_Info derive_layout(Scope *scope, const Store *matrix, size_t sum_size, void **derived) {
    Building b = {.a = matrix->entries, sum_size, .scoo = scope_new(scope, sizeof(Scoo), scoo_destroy)};
    Prelude prelude;
    if (!b.scoo) return GrB_OUT_OF_MEMORY;
    *derived = b.scoo;
    prelude_open(&prelude, false);
    prelude_number(&prelude, "ROUND", scope->context->tuning->round_slots);
    TRY(program_get(scope, kernel_ops_spmv_scoo, &prelude, &b.program));
    TRY(convert_layout(scope, &b.a, LAYOUT_CSR));
    TRY(cut_rows(scope, &b));
    TRY(sort_blocks(scope, &b));
    TRY(pad_blocks(scope, &b));
    TRY(arrange_rounds(scope, &b));
    return schedule_jobs(scope, &b);
}

static GrB_Info fill_layout(Scope *scope, Store *matrix, CacheKind kind, Deriver *derive, void **derived) {
    const Entries *a = &matrix->entries;
    void *found;
    TRY(pattern_derived(scope, matrix, kind, derive, &found));
    const Scoo *scoo = found;
    Buffer *values = a->values;
    if (!a->iso)
        TRY(array_gather(scope, false, a->values, a->type->size, scoo->buffers[SOURCES], scoo->slots, &values));
    return form_new(scope, found, values, derived);
}

#define DEFINE_DERIVERS(size)                                                                                          \
    static GrB_Info derive_layout_##size(Scope *scope, Store *matrix, void **derived) {                                \
        return derive_layout(scope, matrix, size, derived);                                                            \
    }                                                                                                                  \
    static GrB_Info derive_form_##size(Scope *scope, Store *matrix, void **derived) {                                  \
        return fill_layout(scope, matrix, CACHE_SCOO + sum_class(size), derive_layout_##size, derived);                \
    }
DEFINE_DERIVERS(4)
DEFINE_DERIVERS(8)
DEFINE_DERIVERS(16)

GrB_Info scoo_of(Scope *scope, Store *matrix, size_t sum_size, const Form **form) {
    static Deriver *const derivers[] = {derive_form_4, derive_form_8, derive_form_16};
    void *derived;
    TRY(store_derived(scope, matrix, CACHE_SCOO + sum_class(sum_size), derivers[sum_class(sum_size)], &derived));
    *form = derived;
    return GrB_SUCCESS;
}
