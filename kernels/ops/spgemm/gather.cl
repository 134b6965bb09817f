/* A team of 32 gathers all terms of a row, sorts them with a bitonic network, and folds those that
 * share a column. Unlike a merge, it reads each row of B in one piece, which pays when no neighbour wants those rows.
 * The prelude defines TEAM_KIND, TERM_BITS, and Key, which holds an Index, or a column and TERM_BITS more. */
#include "ops/spgemm/row.cl"

typedef Key Passed;
#include "runtime/team.cl"

#define MOST_TERMS (1U << TERM_BITS)
#define NO_KEY (~(Key)0)

/* The low bits of a key number its term, which keeps every sum in order. Counting needs no order. */
#define KEY_SHIFT (FILLS ? TERM_BITS : 0)

#if HAS_WARPS
#define FOR_FIXED(k, count) UNROLL for (uint k = 0; k < (count); k++)
#else
#define FOR_FIXED(k, count) for (uint k = 0; k < (count); k++)
#endif

typedef struct {
    Passed mailboxes[MAILBOXES];
    Key keys[MOST_TERMS];
    TValue terms[FILLS ? MOST_TERMS : 1];
#if !HAS_WARPS
    Index shifts[TEAM];
    uint ends[TEAM];
#endif
} Room;

INLINE uint team_ballot(bool value, local Passed *mailboxes) {
#if TEAM_KIND == TEAM_WARP
    return warp_ballot(value);
#else
    uint ballot = 0;
    team_read(value, 0, mailboxes);
    for (uint lane = 0; lane < TEAM; lane++) ballot |= (uint)mailboxes[lane] << lane;
    return ballot;
#endif
}

/* A lane's own row of B has the terms up to `end`, and its entries are `shift` after their terms' numbers. */
typedef struct {
    global const Index *a_cols, *b_cols;
    global const AValue *a_values;
    global const XValue *b_values;
    Index a_step, b_step;
    global Status *status;
    Index row, first, ways, shift;
    uint end, terms;
} Row;

#if HAS_WARPS
/* Each lane has 1 << own_bits neighbouring keys. */
INLINE void sort_keys(Key *keys, const uint own_bits, local Passed *mailboxes) {
    const uint own = 1U << own_bits, first = TEAM_LANE * own;
    FOR_FIXED (stage, own_bits + 5)
        FOR_FIXED (step, own_bits + 5) {
            if (step > stage) continue;
            const uint distance = 1U << (stage - step);
            FOR_FIXED (k, own) {
                const bool keeps_lower = !((first + k) & distance) == !((first + k) & 2U << stage);
                if (distance < own && k & distance) continue;
                const Key mine = keys[k];
                const Key other =
                    distance < own ? keys[k ^ distance] : team_read(mine, TEAM_LANE ^ distance / own, mailboxes);
                keys[k] = keeps_lower ? min(mine, other) : max(mine, other);
                if (distance < own) keys[k ^ distance] = keeps_lower ? max(mine, other) : min(mine, other);
            }
        }
}

INLINE void gather_terms(Row r, const uint own_bits, local Room *room) {
    const uint own = 1U << own_bits;
    uint way[MOST_TERMS / TEAM];
    Key keys[MOST_TERMS / TEAM];
    FOR_FIXED (k, own) way[k] = 0;
    for (uint step = 1U << (31 - clz((uint)r.ways - 1 | 1)); step > 0; step /= 2)
        FOR_FIXED (k, own)
            if (team_read(r.end, way[k] + step - 1, room->mailboxes) <= min(k * TEAM + TEAM_LANE, r.terms - 1))
                way[k] += step;
    FOR_FIXED (k, own) {
        /* Spare lanes load the last term again, so that no load waits behind a branch. */
        const uint number = k * TEAM + TEAM_LANE;
        const Index b = (Index)team_read(r.shift, way[k], room->mailboxes) + min(number, r.terms - 1);
        const Index col = r.b_cols[b];
        keys[k] = number < r.terms ? (Key)col << KEY_SHIFT | (FILLS ? number : 0) : NO_KEY;
#if FILLS
        const Index a = r.first + way[k];
        room->terms[number] =
            term(r.a_values[a & r.a_step], r.b_values[b & r.b_step], r.row, r.a_cols[a], col, r.status);
#endif
    }
    sort_keys(keys, own_bits, room->mailboxes);
    FOR_FIXED (k, own) room->keys[TEAM_LANE * own + k] = keys[k];
}
#else
/* The same in local memory, which takes one barrier for each step of the network. */
INLINE void gather_terms(Row r, const uint own_bits, local Room *room) {
    const uint slots = TEAM << own_bits;
    room->ends[TEAM_LANE] = r.end;
    room->shifts[TEAM_LANE] = r.shift;
    team_sync();
    for (uint number = TEAM_LANE, way = 0; number < slots; number += TEAM) {
        room->keys[number] = NO_KEY;
        if (number >= r.terms) continue;
        while (room->ends[way] <= number) way++;
        const Index b = room->shifts[way] + number;
        const Index col = r.b_cols[b];
        room->keys[number] = (Key)col << KEY_SHIFT | (FILLS ? number : 0);
#if FILLS
        const Index a = r.first + way;
        room->terms[number] =
            term(r.a_values[a & r.a_step], r.b_values[b & r.b_step], r.row, r.a_cols[a], col, r.status);
#endif
    }
    for (uint run = 2, distance = 1; run <= slots;) {
        team_sync();
        for (uint pair = TEAM_LANE; pair < slots / 2; pair += TEAM) {
            const uint low = 2 * pair - pair % distance;
            const Key first = room->keys[low], second = room->keys[low + distance];
            room->keys[low] = low & run ? max(first, second) : min(first, second);
            room->keys[low + distance] = low & run ? min(first, second) : max(first, second);
        }
        distance = distance > 1 ? distance / 2 : (run *= 2) / 2;
    }
}
#endif

KERNEL gather_rows(ROW_PARAMETERS) {
    local Room rooms[FIXED_GROUP_SIZE / TEAM];
    local Room *room = &rooms[ITEM / TEAM];
    /* A spare team makes the last row again, and writes nothing. */
    const Index number = min(TEAM_NUMBER, count - 1);
    const bool writes = number == TEAM_NUMBER;
    Row r = {a_cols, b_cols, a_values, b_values, a_step, b_step, status, ROW(number)};
    r.first = a_offsets[r.row];
    r.ways = a_offsets[r.row + 1] - r.first;
    Index place = FILLS ? (Index)starts[r.row] : 0;

    const Index inner = a_cols[r.first + min((Index)TEAM_LANE, r.ways - 1)], b_end = b_offsets[inner + 1];
    r.end = TEAM_LANE < r.ways ? (uint)(b_end - b_offsets[inner]) : 0;
    TEAM_RUNNING_SUM(r.end, room->mailboxes);
    r.shift = b_end - r.end;
    r.terms = (uint)team_read(r.end, TEAM - 1, room->mailboxes);

    const uint own_bits = 32 - clz((r.terms - 1) / TEAM);
#if HAS_WARPS
    switch (own_bits) { /* as a constant, which keeps the keys in registers */
    case 0: gather_terms(r, 0, room); break;
    case 1: gather_terms(r, 1, room); break;
    case 2: gather_terms(r, 2, room); break;
    default: gather_terms(r, TERM_BITS - 5, room);
    }
#else
    gather_terms(r, own_bits, room);
#endif
    team_sync();

    for (uint first = 0; first < r.terms; first += TEAM) {
        const uint t = first + TEAM_LANE;
        const Key col = t < r.terms ? room->keys[t] >> KEY_SHIFT : 0;
        const bool leads = t < r.terms && (t == 0 || room->keys[t - 1] >> KEY_SHIFT != col);
        const uint leaders = team_ballot(leads, room->mailboxes);
#if FILLS
        if (leads && writes) {
            TValue sum = room->terms[room->keys[t] % MOST_TERMS];
            for (uint next = t + 1; next < r.terms && room->keys[next] >> KEY_SHIFT == col; next++)
                sum = add(sum, room->terms[room->keys[next] % MOST_TERMS], (Site){status});
            const Index p = place + popcount(leaders & bits_below(TEAM_LANE));
            cols[p] = (Index)col;
            values[p] = sum;
        }
#endif
        place += popcount(leaders);
    }
    if (!FILLS && writes && TEAM_LANE == 0) starts[r.row] = place;
}
