/* ops/spmv/chunks.cl, with a team for each chunk. A lane folds RUN consecutive terms in registers, and a segmented scan
 * joins the rows that cross lanes. Results gather in local memory, STAGE at a time, and leave in whole cache lines. */
#include "ops/spmv/chunks.cl"
#define STREAMING 1
#include "runtime/memory.cl"

#if HAS_WARPS
#include "ops/spmv/look_back.cl"
typedef TValue Passed;
#else
typedef struct {
    TValue value;
    uint rank, found;
} Passed;
#endif
#include "runtime/team.cl"

#define BLOCK 8
#define BLOCKS ((TEAM + BLOCK - 1) / BLOCK)
#define ROUND (TEAM * RUN)
#define FOR_RUN(k) UNROLL for (uint k = 0; k < RUN; k++)

DEFINE_RUN_LOADER(load_columns, Index, RUN)
DEFINE_RUN_LOADER(load_values, AValue, RUN)

typedef struct {
    TValue values[STAGE];
    uchar found[COMPLETE ? 1 : STAGE];
} Stage;

INLINE void put(local Stage *stage, uint slot, Sum sum) {
    stage->values[slot] = sum.value;
    if (!COMPLETE) stage->found[slot] = sum.found;
}

INLINE Sum get(local const Stage *stage, uint slot) {
    return (Sum){stage->values[slot], COMPLETE || stage->found[slot]};
}

/* What a round's lanes learn from each other. Ranks are cut to 32 bits. */
typedef struct {
    Sum before, after;         /* the row that is unfinished in the lanes before, and in all of them */
    uint first_rank, end_rank; /* of the rows that the round finishes */
} Scanned;

/* `tail` is the lane's unfinished row, and it has finished those from `rank` up to `end_rank`. */
#if HAS_WARPS
/* Bit l of `open` says that no row ends in the `distance` lanes up to l. */
INLINE Scanned scan_tails(Sum tail, uint rank, uint end_rank, local Passed *mail, global Status *status) {
    const uint lane = TEAM_LANE;
    uint open = warp_ballot(rank == end_rank) & ~1U, found = warp_ballot(tail.found);
    UNROLL for (uint distance = 1; distance < TEAM; distance *= 2) {
        if (!open) break;
        const uint takers = open & found << distance;
        const Sum earlier = {read_passed(tail.value, lane - distance), takers >> lane & 1};
        tail = join(earlier, tail, status);
        found |= takers;
        open &= open << distance;
    }
    return (Scanned){{read_passed(tail.value, lane - 1), found << 1 >> lane & 1},
                     {read_passed(tail.value, TEAM - 1), found >> (TEAM - 1)},
                     warp_read(rank, 0),
                     warp_read(end_rank, TEAM - 1)};
}
#else
/* Puts in front of `sum` those of the tails before `end` that belong to a row. */
INLINE Sum fold_back(local const Passed *tails, uint begin, uint end, uint rank, Sum sum, global Status *status) {
    for (; end > begin && tails[end - 1].rank == rank; end--)
        sum = join((Sum){tails[end - 1].value, tails[end - 1].found}, sum, status);
    return sum;
}

/* Barriers are dear, so a lane looks back through its own block of lanes, and then through the blocks' sums. Only a
 * lane that finishes a row learns `before`, and only the first two `after`. */
INLINE Scanned scan_tails(Sum tail, uint rank, uint end_rank, local Passed *mail, global Status *status) {
    const uint lane = TEAM_LANE;
    const bool finishes = rank != end_rank, ends_block = lane % BLOCK == BLOCK - 1 || lane == TEAM - 1;
    local Passed *const blocks = mail + TEAM, *const start = blocks + BLOCKS;
    mail[lane] = (Passed){tail.value, end_rank, tail.found};
    SYNC();
    const Sum nearby =
        fold_back(mail, finishes || ends_block ? lane - lane % BLOCK : lane, lane, rank, (Sum){0}, status);
    if (ends_block && !finishes) tail = join(nearby, tail, status);
    if (ends_block) blocks[lane / BLOCK] = (Passed){tail.value, end_rank, tail.found};
    if (lane == 0) start->rank = rank;
    SYNC();
    const uint last_rank = blocks[BLOCKS - 1].rank;
    return (Scanned){fold_back(blocks, 0, finishes ? lane / BLOCK : 0, rank, nearby, status),
                     fold_back(blocks, 0, lane < 2 ? BLOCKS : 0, last_rank, (Sum){0}, status), start->rank, last_rank};
}
#endif

/* Which entries of a run belong to rows that the mask admits. */
INLINE uint admitted_entries(Product in, Index rank, uint ends, uint in_range) {
    uint admitted = 0;
    for (uint rest = in_range; rest; rank++) {
        const uint row = rest & (ends ^ (ends - 1)); /* up to the next end, or all if there is none */
        if (admits(in.mask, 0, row_of(in, rank))) admitted |= row;
        rest &= ~row;
        ends &= ends - 1;
    }
    return admitted;
}

typedef struct {
    Index cols[RUN];
    AValue a[RUN];
    XValue x[RUN];
} Run;

#if HAS_LAYERS
#define LAYERS_AT_ONCE 4

/* A block has whole runs, even past the last piece. */
INLINE void load_run(Product in, Index p, uint length, bool is_unused, uint *live, Run *run) {
    uint count = 0;
    global const TValue *layers = length ? find_layers(in, p, &count) : 0;
    for (uint first = 0; first < count; first += LAYERS_AT_ONCE) {
        TValue loaded[LAYERS_AT_ONCE][RUN];
        UNROLL for (uint j = 0; j < LAYERS_AT_ONCE; j++) if (first + j < count)
            load_values(loaded[j], layers + (first + j) * in.block_pieces);
        UNROLL for (uint j = 0; j < LAYERS_AT_ONCE; j++) if (first + j < count) FOR_RUN (k) run->x[k] =
            first + j ? add(run->x[k], loaded[j][k], (Site){0}) : loaded[j][k];
    }
}
#else
/* Clears the bit in `live` of an entry that has no term. Such an entry points at a valid column, so that the loads
 * need no branches. */
INLINE void load_run(Product in, Index p, uint length, bool is_unused, uint *live, Run *run) {
    if (length == RUN && (COMPLETE || *live)) {
        load_columns(run->cols, in.cols + p);
        if (!A_IS_ISO) load_values(run->a, in.a + p);
    } else {
        FOR_RUN (k) {
            run->cols[k] = *live >> k & 1 ? in.cols[p + k] : 0;
            if (!A_IS_ISO) run->a[k] = *live >> k & 1 ? in.a[p + k] : (AValue){0};
        }
    }
    FOR_RUN (k) {
        Index at = run->cols[k];
        if (!find_in_x(in, &at)) *live &= ~(1U << k);
        run->x[k] = in.x[X_IS_ISO || is_unused || (!COMPLETE && !(*live >> k & 1)) ? 0 : at];
    }
}
#endif

KERNEL multiply_chunks(CHUNK_PARAMETERS ENDING_PARAMETERS) {
    local Passed mail[HAS_WARPS ? 1 : TEAM + BLOCKS + 1];
    local Stage stages[FIXED_GROUP_SIZE / TEAM];
    local Stage *stage = &stages[ITEM / TEAM];
    OPEN_BUNDLE;
    OPEN_ENDING;
    const Product in = PRODUCT;
    global Status *const status = in.status;
    const bool is_masked =
        !COMPLETE && (in.mask.pattern.layout != LAYOUT_FULL || in.mask.value_size || in.mask.complement);
    const uint lane = TEAM_LANE;
    const Chunk chunk = chunk_at(TEAM_NUMBER, stride, count);
    const RowEnds overlap = row_ends[chunk.begin / 32];
    const Index own_rank = chunk.number ? overlap.before + popcount(overlap.bits) : 0;
    const bool shares_head = chunk.number && !overlap.bits;

#if HAS_WARPS
    /* In lane 0, where the head's row began, and in lane 1 the tail's. Loading it now hides the wait. */
    const Index first_chunk =
        links && lane < 2 && chunk.begin < chunk.end ? links[chunk.number + (lane && chunk.end < count)].first : 0;
#endif

    Sum carry = {0}; /* the row that the last round left unfinished */
    Sum head = {0};  /* in lane 0 */
    Index next_rank = own_rank;
    for (Index first = chunk.begin; first < chunk.end; first += ROUND) {
        const Index p = min(first + lane * RUN, chunk.end);
        const uint length = (uint)min(chunk.end - p, (Index)RUN);
        const RowEnds word = row_ends[p / 32];
        const Index rank = rank_in_word(word, p);
        const uint ends = word.bits >> p % 32 & bits_below(length);
        uint live = bits_below(length);
        if (is_masked) live = admitted_entries(in, rank, ends, live);
        const uint holes = HAS_HOLES ? holes_from(in.holes, p, RUN) : 0;
        if (!COMPLETE) live &= ~holes;
        /* The next chunk takes an overlap in which no row ends. */
        const bool is_passed_on = p >= chunk.cut && !word.bits;
        Run run;
        load_run(in, p, length, is_passed_on, &live, &run);
        if (is_passed_on) live = 0;

        Sum sums[RUN];
        Sum sum = {carry.value, lane == 0 && carry.found};
        FOR_RUN (k) {
            if (live >> k & 1) {
                const Index row = row_of(in, rank + popcount(ends & bits_below(k)));
                const TValue next = COMPLETE && holes >> k & 1
                                        ? in.holes.identity
                                        : term(A_IS_ISO ? in.a[0] : run.a[k], run.x[k], row, run.cols[k], 0, status);
                sum = join(sum, (Sum){next, true}, status);
            }
            sums[k] = sum;
            sum.found &= !(ends >> k & 1);
        }
        const Scanned scanned = scan_tails(sum, (uint)rank, (uint)rank + popcount(ends), mail, status);
        const uint finished = scanned.end_rank - scanned.first_rank, place = (uint)rank - scanned.first_rank;
        carry = scanned.after;
        next_rank = rank - place + finished;

        for (uint done = 0; done < finished; done += STAGE) {
            uint slot = place - done;
            FOR_RUN (k) {
                if (ends >> k & 1 && (STAGE >= ROUND || slot < STAGE)) put(stage, slot, sums[k]);
                slot += ends >> k & 1;
            }
            if (ends && scanned.before.found && place - done < STAGE)
                put(stage, place - done, join(scanned.before, get(stage, place - done), status));
            team_sync();
            for (slot = lane; slot < min(finished - done, (uint)STAGE); slot += TEAM) {
                const Index staged_rank = rank - place + done + slot;
                if (shares_head && staged_rank == own_rank)
                    head = get(stage, slot);
                else if (staged_rank >= own_rank)
                    finish_row(in, staged_rank, get(stage, slot));
            }
            team_sync();
            if (STAGE >= ROUND) break;
        }
    }

    if (links && chunk.begin < chunk.end) {
        const bool has_head = shares_head && next_rank > own_rank;
        const bool has_tail = chunk.end < count && !row_ends[chunk.cut / 32].bits;
#if HAS_WARPS
        /* The tail goes first, so that no chunk waits for one that is waiting for another row. */
        global ulong *posts = (global ulong *)(links + CHUNKS(count, stride));
        const Index head_first = read_index(first_chunk, 0), tail_first = read_index(first_chunk, 1);
        if (has_tail && tail_first <= chunk.number)
            post_piece(posts, chunk.number, look_back(posts, tail_first, chunk.number, false, carry, status));
        if (has_head) head = look_back(posts, head_first, chunk.number, true, head, status);
        if (has_head && lane == 0) finish_row(in, own_rank, head);
#else
        /* Lane 0 hands in the head, and lane 1 the tail, side by side. */
        if (lane == 0 ? has_head : lane == 1 && has_tail)
            share_row(in, links, count, stride, chunk, lane, lane ? next_rank : own_rank, lane ? carry : head);
#endif
    }
    write_empty_rows(in.out, in.mask);
    FINISH_FOLDS
}
