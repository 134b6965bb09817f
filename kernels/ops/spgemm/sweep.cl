/* A group sweeps one row of A * B in windows of columns, each of which starts at the next column that has a term. It
 * marks a window's columns in a bitmap, whose ranks are their places in the result. It then adds in one row of B at a
 * time: those terms all have different columns, so they need no atomics, and every sum keeps its order. */
#include "ops/spgemm/row.cl"

/* The part of a row of B that is in the window. */
typedef struct {
    Index begin, end;
} Part;

typedef struct {
    uint marks[WINDOW_WORDS], started[FILLS ? WINDOW_WORDS : 1];
    ushort ranks[FILLS ? WINDOW_WORDS : 1];
    Part parts[LANES];
    Index lanes[LANES], blocks[LANES / 8];
    uint next_low;
} Room;

/* Finds the parts for up to LANES entries of A, and lowers next_low to the first column after them.
 * Oclgrind cannot run it with `restrict` parameters. */
INLINE void find_parts(local Room *room, global const Index *inner, uint length, global const Index *b_offsets,
                       global const Index *b_cols, uint low, uint high, uint ncols) {
    FOR_SHARE (k, length) {
        const Index row_end = b_offsets[inner[k] + 1];
        Part part = {b_offsets[inner[k]], row_end};
        if (low > 0) part.begin = lower_bound(b_cols, part.begin, row_end, low);
        if (high < ncols) part.end = low == high ? part.begin : lower_bound(b_cols, part.begin, row_end, high);
        if (part.end < row_end) lower_to(&room->next_low, (uint)b_cols[part.end]);
        room->parts[k] = part;
    }
}

KERNEL sweep_row(ROW_PARAMETERS) {
    local Room room;
    const Index row = ROW(GROUP), a_begin = a_offsets[row], a_end = a_offsets[row + 1];
    const uint team = min(GROUP_SIZE, 32U), teams = GROUP_SIZE / team;
    Index place = FILLS ? (Index)starts[row] : 0;

    /* Where one window is not enough, the first is empty, and only finds where to start. */
    for (uint low = 0, high = ncols <= WINDOW ? ncols : 0; low != NO_COLUMN;) {
        const uint words = (high - low + 31) / 32, share = (words + LANES - 1) / LANES;
        FOR_SHARE (word, words) room.marks[word] = 0;
        FOR_SHARE (word, FILLS ? words : 0) room.started[word] = 0;
        if (ITEM == 0) room.next_low = NO_COLUMN;
        SYNC();
        for (Index first = a_begin; first < a_end; first += LANES) {
            const uint length = (uint)min(a_end - first, (Index)LANES);
            find_parts(&room, a_cols + first, length, b_offsets, b_cols, low, high, ncols);
            SYNC();
            for (uint k = ITEM / team; k < length && ITEM < teams * team; k += teams)
                _Pragma("unroll 4") for (Index b = room.parts[k].begin + ITEM % team; b < room.parts[k].end; b += team)
                    set_bit(room.marks, (uint)b_cols[b] - low);
            SYNC();
        }
        const uint next_low = room.next_low;

        FOR_SHARE (lane, LANES) {
            uint marked = 0;
            for (uint word = lane * share; word < min(lane * share + share, words); word++)
                marked += popcount(room.marks[word]);
            room.lanes[lane] = marked;
        }
        SYNC();
        sum_lane_blocks(room.lanes, room.blocks);
        SYNC();
        const Index marked = sum_before_lane(room.lanes, room.blocks, LANES);
#if FILLS
        FOR_SHARE (lane, min((uint)LANES, words)) {
            uint rank = (uint)sum_before_lane(room.lanes, room.blocks, lane);
            for (uint word = lane * share; word < min(lane * share + share, words); word++) {
                room.ranks[word] = (ushort)rank;
                rank += popcount(room.marks[word]);
            }
        }
        SYNC();
        FOR_SHARE (word, words) {
            Index p = place + room.ranks[word];
            for (uint bits = room.marks[word]; bits; bits &= bits - 1) cols[p++] = low + word * 32 + lowest_bit(bits);
        }
        for (Index first = a_begin; first < a_end && marked; first += LANES) {
            const uint length = (uint)min(a_end - first, (Index)LANES);
            if (a_end - a_begin > LANES) find_parts(&room, a_cols + first, length, b_offsets, b_cols, low, high, ncols);
            SYNC();
            for (uint k = 0; k < length; k++) {
                const Part part = room.parts[k];
                const AValue a = a_values[(first + k) & a_step];
                for (Index b = part.begin + ITEM; b < part.end; b += GROUP_SIZE) {
                    const uint col = (uint)b_cols[b], bit = col - low;
                    const TValue value = term(a, b_values[b & b_step], row, a_cols[first + k], col, status);
                    const Index p =
                        place + room.ranks[bit / 32] + popcount(room.marks[bit / 32] & bits_below(bit % 32));
                    values[p] =
                        set_bit(room.started, bit) >> bit % 32 & 1 ? add(values[p], value, (Site){status}) : value;
                }
                barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
            }
        }
#endif
        place += marked;
        low = next_low;
        high = min(low + WINDOW, ncols);
        SYNC();
    }
    if (!FILLS && ITEM == 0) starts[row] = place;
}
