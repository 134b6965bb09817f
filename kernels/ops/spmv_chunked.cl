/* ops/spmv_carries.cl, with a team for each chunk: a lane folds RUN consecutive products in registers, and a segmented
 * scan joins the rows that cross lanes. With STAGED, results gather in local memory, and leave in whole cache lines. */
#include "ops/spmv_carries.cl"
#define STREAMING 1
#include "runtime/memory.cl"

/* A lane's unfinished row. The tag is twice the row's rank, plus 1 if the sum has been found. */
typedef struct {
    TValue value;
    uint tag;
} Passed;

#include "runtime/team.cl"

#define ROUND (TEAM * RUN)

DEFINE_RUN_LOADER(load_columns, Index, RUN)
DEFINE_RUN_LOADER(load_values, AValue, RUN)

INLINE Sum sum_of(Passed passed) { return (Sum){passed.value, (passed.tag & 1) != 0}; }

/* Which entries of a run belong to rows that the mask admits. */
INLINE uint admitted_entries(Mask mask, IN(Index) row_ids, Index rank, uint ends, uint in_range) {
    uint admitted = 0;
    for (uint rest = in_range; rest; rank++) {
        const uint row = rest & (ends ^ (ends - 1)); /* up to the next end, or all if there is none */
        if (admits(mask, 0, row_ids ? row_ids[rank] : rank)) admitted |= row;
        rest &= ~row;
        ends &= ends - 1;
    }
    return admitted;
}

INLINE void put(Output t, Index rank, Sum sum) {
#if STAGED
    t.staged_values[rank - t.first_staged] = sum.value;
    if (!COMPLETE) t.staged_present[rank - t.first_staged] = sum.found;
#else
    store_row(t, position_of(t, rank), sum);
#endif
}

INLINE Sum get(Output t, Index rank) {
#if STAGED
    return (Sum){t.staged_values[rank - t.first_staged], COMPLETE || t.staged_present[rank - t.first_staged]};
#else
    return load_row(t, position_of(t, rank));
#endif
}

KERNEL multiply_chunks(CHUNK_PARAMETERS) {
    local Passed mailboxes[MAILBOXES];
    const uint lane = TEAM_LANE;
    const Index begin = min(TEAM_NUMBER * chunk_entries, count), end = min(begin + chunk_entries, count);
    Output t = {t_values, t_present, targets};
#if STAGED
    local TValue staged_values[FIXED_GROUP_SIZE * RUN];
    local uchar staged_present[COMPLETE ? 1 : FIXED_GROUP_SIZE * RUN];
    t.staged_values = staged_values + ITEM / TEAM * ROUND;
    t.staged_present = staged_present + (COMPLETE ? 0 : ITEM / TEAM * ROUND);
#endif

    Sum carry = {0}; /* in lane 0: the row that the last round left unfinished */
    for (Index first = begin; first < end; first += ROUND) {
        const Index p = min(first + lane * RUN, end);
        const uint length = (uint)min(end - p, (Index)RUN);
        const Index first_rank = rank_of(words, bases, p);
        const uint ends = words[p / 32].x >> p % 32 & bits_below(length);
        uint live = bits_below(length);
        if (!COMPLETE && (mask_layout != LAYOUT_FULL || mask_value_size || mask_complement))
            live = admitted_entries(MASK, row_ids, first_rank, ends, live);

        /* An entry that is not live points at a valid column, so that the loads below need no branches. */
        Index columns[RUN] = {0};
        AValue a[RUN] = {0};
        if (length == RUN && live) {
            load_columns(columns, cols + p);
            if (!A_IS_ISO) load_values(a, a_values + p);
        } else if (live) {
            UNROLL for (uint k = 0; k < RUN; k++) if (k < length) {
                columns[k] = cols[p + k];
                if (!A_IS_ISO) a[k] = a_values[p + k];
            }
        }
        XValue x[RUN];
        UNROLL for (uint k = 0; k < RUN; k++) {
            Index col = columns[k];
            if (!COMPLETE) {
                const bool has_x = X_IS_DENSE ? has_dense_entry(PATTERN(x), col) : locate(PATTERN(x), 0, col, &col);
                if (!has_x) live &= ~(1U << k);
                if (!(live >> k & 1)) col = 0;
            }
            x[k] = x_values[col & x_step];
        }

#if STAGED
        t.first_staged = first_rank - ((uint)first_rank - warp_read((uint)first_rank, 0));
#endif
        Index rank = first_rank;
        Sum sum = {carry.value, lane == 0 && carry.found};
        UNROLL for (uint k = 0; k < RUN; k++) {
            if (live >> k & 1) {
                const Index row = row_ids ? row_ids[rank] : rank;
                sum = join(sum, (Sum){term(A_IS_ISO ? a_values[0] : a[k], x[k], row, columns[k], 0, status), true},
                           status);
            }
            if (ends >> k & 1) {
                put(t, rank++, sum);
                sum.found = false;
            }
        }

        Passed tail = {sum.value, (uint)rank << 1 | sum.found};
        UNROLL for (uint distance = 1; distance < TEAM; distance *= 2) {
            const Passed before = team_read(tail, lane >= distance ? lane - distance : lane, mailboxes);
            if (lane >= distance && (before.tag ^ tail.tag) >> 1 == 0) {
                tail.value = join(sum_of(before), sum_of(tail), status).value;
                tail.tag |= before.tag;
            }
        }
        carry = sum_of(team_read(tail, (lane + TEAM - 1) % TEAM, mailboxes));
        if (lane > 0 && ends && carry.found) put(t, first_rank, join(carry, get(t, first_rank), status));

#if STAGED
        const uint finished = warp_read((uint)(rank - t.first_staged), TEAM - 1);
        warp_sync();
        for (uint row = lane; row < finished; row += TEAM)
            store_row(t, position_of(t, t.first_staged + row), get(t, t.first_staged + row));
        warp_sync();
#endif
    }
    if (lane == 0 && begin < end) {
        carries[TEAM_NUMBER] = carry.value;
        if (!COMPLETE) carried[TEAM_NUMBER] = carry.found;
    }
}
