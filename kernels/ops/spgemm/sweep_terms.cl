/* For a row with many short ways: each work-item takes a way, and then a term of those ways. Terms that share a column
 * find each other through bitmaps, and the first of them folds them all in order. */
#include "ops/spgemm/window.cl"
#include "runtime/group_sum.cl"

#define BUCKETS 128 /* for each of three parts of a column's 16 bits, one for each value */
#define STAGE_WORDS (FIXED_GROUP_SIZE / 32)

typedef struct {
    uint ends[FIXED_GROUP_SIZE];    /* of the ways, in their terms */
    Index shifts[FIXED_GROUP_SIZE]; /* from a term's number to its place in B */
    uint sums[GROUP_SUM_ROOM];
} Ways;

/* Returns the number of their terms. */
INLINE uint take_ways(local Ways *ways, Part own) {
    uint terms;
    const uint length = (uint)(own.end - own.begin), before = group_sum_before(length, ways->sums, &terms);
    ways->ends[ITEM] = before + length;
    ways->shifts[ITEM] = own.begin - before;
    SYNC();
    return terms;
}

INLINE uint way_of(local const Ways *ways, uint term) {
    uint way = 0;
    UNROLL for (uint step = FIXED_GROUP_SIZE / 2; step > 0; step /= 2) way +=
        ways->ends[way + step - 1] <= term ? step : 0;
    return way;
}

#if FILLS
typedef struct {
    uint buckets[STAGE_WORDS * BUCKETS]; /* of work-items */
    TValue values[FIXED_GROUP_SIZE];
} Stage;

INLINE local uint *bucket_of(local Stage *stage, uint word, uint bit, const uint part) {
    return &stage->buckets[word * BUCKETS + (part == 0 ? bit % 64 : part == 1 ? 64 + bit / 64 % 32 : 96 + bit / 2048)];
}

/* The work-items of a word whose terms have this column. */
INLINE uint peers_in(local Stage *stage, uint word, uint bit) {
    return *bucket_of(stage, word, bit, 0) & *bucket_of(stage, word, bit, 1) & *bucket_of(stage, word, bit, 2);
}

INLINE bool leads(local Stage *stage, uint bit) {
    uint earlier = peers_in(stage, ITEM / 32, bit) & bits_below(ITEM % 32);
    for (uint word = 0; word < ITEM / 32; word++) earlier |= peers_in(stage, word, bit);
    return !earlier;
}

/* Where they are many, their loads start together. */
INLINE TValue add_followers(local Stage *stage, uint bit, TValue sum, global Status *status) {
    enum { MANY = 6 };
    for (uint word = ITEM / 32; word < STAGE_WORDS; word++) {
        local const TValue *values = stage->values + word * 32;
        uint peers = peers_in(stage, word, bit) & ~(word == ITEM / 32 ? 1U << ITEM % 32 : 0);
        if (BATCH > 1 && popcount(peers) > MANY) {
            UNROLL for (uint k = 0; k < 32; k++) {
                const TValue next = values[k];
                if (peers >> k & 1) sum = add(sum, next, (Site){status});
            }
            peers = 0;
        }
        for (; peers; peers &= peers - 1) sum = add(sum, values[lowest_bit(peers)], (Site){status});
    }
    return sum;
}
#endif

#define OWN_PART(first)                                                                                                \
    (first + ITEM < a_end ? find_part(&window, a_cols[first + ITEM], b_offsets, b_cols, low, high, ncols) : (Part){0})

KERNEL sweep_terms(ROW_PARAMETERS) {
    local Window window;
    local Ways ways;
#if FILLS
    local Stage stage;
#endif
    const Index row = ROW(GROUP), a_begin = a_offsets[row], a_end = a_offsets[row + 1];
    Index place = FILLS ? (Index)starts[row] : 0;
    FOR_WINDOWS (&window, low, high) {
        open_window(&window, high - low);
        for (Index first = a_begin; first < a_end; first += GROUP_SIZE) {
            const uint terms = take_ways(&ways, OWN_PART(first));
            for (uint t = ITEM; t < terms; t += BATCH * GROUP_SIZE) {
                uint found[BATCH];
                FOR_BATCH (k) {
                    const uint number = min(t + k * GROUP_SIZE, terms - 1);
                    found[k] = t + k * GROUP_SIZE < terms ? (uint)b_cols[ways.shifts[way_of(&ways, number)] + number]
                                                          : NO_COLUMN;
                }
                FOR_BATCH (k)
                    if (found[k] != NO_COLUMN) set_bit(window.marks, found[k] - low);
            }
            SYNC();
        }
        const Index marked = rank_marks(&window, low, high, cols, place);
#if FILLS
        for (Index first = a_begin; first < a_end && marked; first += GROUP_SIZE) {
            const uint terms = take_ways(&ways, OWN_PART(first));
            for (uint done = 0; done < terms; done += GROUP_SIZE) {
                const bool has_term = done + ITEM < terms;
                uint bit = 0;
                FOR_SHARE (word, STAGE_WORDS * BUCKETS) stage.buckets[word] = 0;
                if (has_term) {
                    const uint way = way_of(&ways, done + ITEM);
                    const Index b = ways.shifts[way] + done + ITEM, col = b_cols[b];
                    stage.values[ITEM] = term(a_values[(first + way) & a_step], b_values[b & b_step], row,
                                              a_cols[first + way], col, status);
                    bit = (uint)col - low;
                }
                SYNC();
                UNROLL for (uint part = 0; part < 3; part++) if (has_term)
                    set_bit(bucket_of(&stage, ITEM / 32, bit, part), ITEM % 32);
                SYNC();
                if (has_term && leads(&stage, bit)) {
                    global TValue *entry = &values[place + rank_of_mark(&window, bit)];
                    *entry =
                        add_followers(&stage, bit, go_on_from(&window, bit, entry, stage.values[ITEM], status), status);
                }
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            }
            SYNC();
        }
#endif
        place += marked;
    }
    if (!FILLS && ITEM == 0) starts[row] = place;
}
