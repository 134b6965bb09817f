/* A group takes the terms of one row in batches, each a range of columns that has at most CAPACITY terms. It ranks a
 * batch's columns in local memory, and folds the terms of each rank in order. The cost follows the terms, however wide
 * the matrix is. */
#include "ops/spgemm/row.cl"
#include "runtime/group_sum.cl"

#define WAYS (CAPACITY / TERMS_PER_WAY)
#define OWN_TERMS (CAPACITY / FIXED_GROUP_SIZE)
#define OWN_WAYS (WAYS / FIXED_GROUP_SIZE)
#define TERM(k) ((k)*GROUP_SIZE + ITEM)
#define WAY(k) (ITEM * OWN_WAYS + (k))
#if FIXED_GROUP_SIZE == 1
#define FOR_TERMS(k, terms) for (uint k = 0; k < (terms); k++)
#define FOR_WAYS(k, ways) for (uint k = 0; k < (ways); k++)
#else
#define FOR_TERMS(k, terms) UNROLL for (uint k = 0; k < OWN_TERMS; k++) if (TERM(k) < (terms))
#define FOR_WAYS(k, ways) UNROLL for (uint k = 0; k < OWN_WAYS; k++) if (WAY(k) < (ways))
#endif

typedef struct {
    uint words[CAPACITY];
    ushort before[CAPACITY + 1];
    ushort order[FILLS ? CAPACITY : 1];
    TValue values[FILLS ? CAPACITY : 1];
    ushort way_ends[WAYS];  /* in the batch's terms */
    Index way_shifts[WAYS]; /* from a term's number to its place in B */
    uint sums[GROUP_SUM_ROOM], next_low;
} Room;

INLINE void clear_words(local Room *room, uint count) {
    FOR_SHARE (word, count) room->words[word] = 0;
    SYNC();
}

/* Gives each word the sum of the earlier ones, or of their bits, and returns the total. */
INLINE uint sum_words(local Room *room, uint count, const bool of_bits) {
    const uint share = (count + GROUP_SIZE - 1) / GROUP_SIZE | 1; /* odd, to spread over the banks of local memory */
    const uint begin = min(ITEM * share, count), end = min(begin + share, count);
    uint sum = 0, total;
    SYNC();
    for (uint word = begin; GROUP_SIZE > 1 && word < end; word++)
        sum += of_bits ? popcount(room->words[word]) : room->words[word];
    sum = group_sum_before(sum, room->sums, &total);
    for (uint word = begin; word < end; word++) {
        room->before[word] = (ushort)sum;
        sum += of_bits ? popcount(room->words[word]) : room->words[word];
    }
    SYNC();
    return GROUP_SIZE > 1 ? total : sum;
}

/* Numbers the distinct keys, which have `bits` bits, in rising order, and returns how many there are. Each round marks
 * in a bitmap the ranks so far, followed by as many more bits as there is room for. */
INLINE uint rank_keys(local Room *room, const uint *keys, uint terms, uint bits, uint *ranks) {
    const uint room_words = min((uint)CAPACITY, max(2 * terms, GROUP_SIZE));
    uint distinct = min(terms, 1U);
    FOR_TERMS(k, terms) ranks[k] = 0;
    while (bits > 0 && distinct < terms) {
        const uint taken = min(bits, 5 + 31 - clz(room_words / distinct)), words = ((distinct << taken) + 31) / 32;
        bits -= taken;
        clear_words(room, words);
        FOR_TERMS(k, terms) {
            ranks[k] = ranks[k] << taken | (keys[k] >> bits & bits_below(taken));
            set_bit(room->words, ranks[k]);
        }
        distinct = sum_words(room, words, true);
        FOR_TERMS(k, terms)
        ranks[k] = room->before[ranks[k] / 32] + popcount(room->words[ranks[k] / 32] & bits_below(ranks[k] % 32));
        SYNC();
    }
    return distinct;
}

#if FILLS
/* A stable counting sort. It leaves the terms of rank r in `values` from before[r], and their key in words[r]. */
INLINE void sort_by_rank(local Room *room, const uint *keys, const uint *ranks, const TValue *values, uint terms,
                         uint distinct) {
    uint turns[OWN_TERMS];
    clear_words(room, distinct);
    FOR_TERMS(k, terms) turns[k] = take_turn(&room->words[ranks[k]]);
    if (ITEM == 0) room->before[distinct] = (ushort)terms;
    sum_words(room, distinct, false);
    FOR_TERMS(k, terms) {
        if (GROUP_SIZE > 1) room->order[room->before[ranks[k]] + turns[k]] = (ushort)TERM(k);
        if (turns[k] == 0) room->words[ranks[k]] = keys[k];
    }
    SYNC();
    /* Work-items take their turns in any order, so each term counts the earlier ones of its rank. */
    FOR_TERMS(k, terms) {
        const uint begin = room->before[ranks[k]], end = room->before[ranks[k] + 1];
        uint place = begin + (GROUP_SIZE > 1 ? 0 : turns[k]);
        if (GROUP_SIZE > 1 && end - begin > 1)
            for (uint other = begin; other < end; other++) place += room->order[other] < TERM(k);
        room->values[place] = values[k];
    }
    SYNC();
}
#endif

/* `from` is the way of an earlier term. */
INLINE uint way_of(local const Room *room, uint ways, uint term, uint from) {
    if (GROUP_SIZE == 1) {
        while (room->way_ends[from] <= term) from++;
        return from;
    }
    uint way = 0;
    for (uint step = 1U << (31 - clz(ways)); step > 0; step /= 2)
        if (way + step < ways && room->way_ends[way + step - 1] <= term) way += step;
    return way;
}

KERNEL rank_row(ROW_PARAMETERS) {
    local Room room;
    const Index row = ROW(GROUP), first = a_offsets[row];
    const uint ways = (uint)(a_offsets[row + 1] - first);
    Index place = FILLS ? (Index)starts[row] : 0;
    Index next[OWN_WAYS], stop[OWN_WAYS], end[OWN_WAYS];
    FOR_WAYS (k, ways) {
        next[k] = b_offsets[a_cols[first + WAY(k)]];
        end[k] = b_offsets[a_cols[first + WAY(k)] + 1];
    }

    for (uint low = 0, high = ncols; low != NO_COLUMN;) {
        uint sum = 0, terms;
        FOR_WAYS (k, ways) {
            stop[k] = high == ncols ? end[k] : lower_bound(b_cols, next[k], end[k], high);
            sum += (uint)min(stop[k] - next[k], (Index)(UINT_MAX / WAYS));
        }
        if (ITEM == 0) room.next_low = NO_COLUMN;
        sum = group_sum_before(sum, room.sums, &terms);
        const uint batch = terms <= CAPACITY ? terms : 0;
        FOR_WAYS (k, ways) {
            room.way_shifts[WAY(k)] = next[k] - sum;
            sum += (uint)(stop[k] - next[k]);
            room.way_ends[WAY(k)] = (ushort)sum;
            if (batch) next[k] = stop[k];
            if (next[k] < end[k]) lower_to(&room.next_low, (uint)b_cols[next[k]]);
        }
        SYNC();
        const uint next_low = room.next_low;

        uint keys[OWN_TERMS], ranks[OWN_TERMS], picked[OWN_TERMS], way = 0;
        AValue a[FILLS ? OWN_TERMS : 1];
        XValue b[FILLS ? OWN_TERMS : 1];
        FOR_TERMS(k, batch) picked[k] = way = way_of(&room, ways, TERM(k), way);
        FOR_TERMS(k, batch) {
            const Index p = room.way_shifts[picked[k]] + TERM(k);
            keys[k] = (uint)b_cols[p];
            if (FILLS) a[k] = a_values[(first + picked[k]) & a_step];
            if (FILLS) b[k] = b_values[p & b_step];
        }
#if FILLS
        TValue products[OWN_TERMS];
        FOR_TERMS(k, batch) products[k] = term(a[k], b[k], row, a_cols[first + picked[k]], keys[k], status);
#endif
        FOR_TERMS(k, batch) keys[k] -= low;
        const uint distinct = rank_keys(&room, keys, batch, 32 - clz(high - low - 1), ranks);
#if FILLS
        sort_by_rank(&room, keys, ranks, products, batch, distinct);
        FOR_SHARE (rank, distinct) {
            TValue folded = room.values[room.before[rank]];
            for (uint t = room.before[rank] + 1U; t < room.before[rank + 1]; t++)
                folded = add(folded, room.values[t], (Site){status});
            cols[place + rank] = low + room.words[rank];
            values[place + rank] = folded;
        }
#endif
        place += distinct;

        /* The next range aims a little under the capacity, if it is as dense as this one. One column always fits. */
        const ulong tried = high - (terms > CAPACITY ? next_low : low);
        const ulong width = tried * (CAPACITY - CAPACITY / 8) / max(terms, (uint)CAPACITY / 8);
        low = next_low;
        high = (uint)min(low + max(width, 1UL), (ulong)ncols);
        SYNC();
    }
    if (!FILLS && ITEM == 0) starts[row] = place;
}
