/* src/ops/spgemm/split_k.c. Every row is cut into as many bands as the others, and has a column of the grid for each
 * `stride` of its entries, or part of that. A piece is one cell of the grid. A row's pieces are numbered band by band,
 * and each has a dense row of sums. The prelude defines SHARES, SHORTEST_SHARE and TEAM_KIND, and for a team of
 * several, COLUMNS and BUCKETS. */
#include "ops/product.cl"

typedef uint Passed;
#include "runtime/team.cl"

/* The columns of the grid that a row has. */
typedef struct {
    Index row, first, count;
} Span;

INLINE Index first_of_row(IN(Index) a_offsets, Index stride, Index row) { return a_offsets[row] / stride + row; }

INLINE Span span_at(IN(Index) a_offsets, Index nrows, Index stride, Index column) {
    Index row = 0;
    for (Index end = nrows; end - row > 1;) {
        const Index middle = (row + end) / 2;
        if (first_of_row(a_offsets, stride, middle) <= column)
            row = middle;
        else
            end = middle;
    }
    const Index first = first_of_row(a_offsets, stride, row);
    return (Span){row, first, first_of_row(a_offsets, stride, row + 1) - first};
}

typedef struct {
    global const Index *a_cols, *b_offsets, *b_cols;
    global const AValue *a_values;
    global const XValue *b_values;
    Index a_step, b_step;
    global Status *status;
    Index row, ncols, begin, end;
    global uchar *found;
    global TValue *sums;
} Piece;

INLINE TValue term_at(Piece p, Index a, Index b, Index col) {
    return term(p.a_values[a & p.a_step], p.b_values[b & p.b_step], p.row, p.a_cols[a], col, p.status);
}

/* To sums in either kind of memory. */
#define ADD_TO(holder, col, next, status)                                                                              \
    ((holder).sums[col] = (holder).found[col] ? add((holder).sums[col], next, (Site){status}) : (next),                \
     (holder).found[col] = true)

#if TEAM > 1
/* A lane's own row of B has the terms up to `ends`, and its entries are `shifts` after their terms' numbers. */
typedef struct {
    Passed mailboxes[MAILBOXES];
    uint ends[TEAM], cols[TEAM];
    Index shifts[TEAM];
    TValue terms[TEAM], sums[COLUMNS];
    uchar found[COLUMNS];
    uint lanes_in[BUCKETS]; /* a bit for each lane whose term has a column of that bucket */
} Room;

/* Adds the terms of some lanes, in order. They nearly always have one column, and its sum is then touched once. */
INLINE void add_lanes(Piece p, uint lanes, local Room *room) {
    while (lanes) {
        const uint col = room->cols[lowest_bit(lanes)];
        TValue sum = room->terms[lowest_bit(lanes)];
        for (lanes &= lanes - 1; lanes && room->cols[lowest_bit(lanes)] == col; lanes &= lanes - 1)
            sum = add(sum, room->terms[lowest_bit(lanes)], (Site){p.status});
        ADD_TO(*room, col, sum, p.status);
    }
}

/* Lists the ways from entry `first` on, one for each lane, and gives the number of their terms. */
INLINE uint list_ways(Piece p, Index first, local Room *room) {
    const Index inner = p.a_cols[min(first + TEAM_LANE, p.end - 1)], b_end = p.b_offsets[inner + 1];
    uint end = first + TEAM_LANE < p.end ? (uint)(b_end - p.b_offsets[inner]) : 0;
    TEAM_RUNNING_SUM(end, room->mailboxes);
    room->ends[TEAM_LANE] = end;
    room->shifts[TEAM_LANE] = b_end - end;
    return team_read(end, TEAM - 1, room->mailboxes);
}

INLINE void fold_piece(Piece p, local Room *room) {
    for (uint bucket = TEAM_LANE; bucket < BUCKETS; bucket += TEAM) room->lanes_in[bucket] = 0;
    for (uint col = TEAM_LANE; col < p.ncols; col += TEAM) room->found[col] = false;
    for (Index first = p.begin; first < p.end; first += TEAM) {
        const uint terms = list_ways(p, first, room);
        team_sync();
        for (uint done = 0; done < terms; done += TEAM) {
            const uint number = min(done + TEAM_LANE, terms - 1);
            uint way = 0;
            UNROLL for (uint step = TEAM / 2; step > 0; step /= 2) way +=
                room->ends[way + step - 1] <= number ? step : 0;
            const Index b = room->shifts[way] + number, col = p.b_cols[b];
            room->cols[TEAM_LANE] = (uint)col;
            room->terms[TEAM_LANE] = term_at(p, first + way, b, col);
            local uint *lanes = &room->lanes_in[col % BUCKETS];
            const bool leads = done + TEAM_LANE < terms && atomic_or(lanes, 1U << TEAM_LANE) == 0;
            team_sync();
            if (leads) {
                add_lanes(p, *lanes, room);
                *lanes = 0;
            }
            team_sync();
        }
    }
    for (uint col = TEAM_LANE; col < p.ncols; col += TEAM) {
        p.found[col] = room->found[col];
        if (room->found[col]) p.sums[col] = room->sums[col];
    }
}
#else
INLINE void fold_piece(Piece p) {
    for (uint col = 0; col < p.ncols; col++) p.found[col] = false;
    for (Index a = p.begin; a < p.end; a++)
        for (Index b = p.b_offsets[p.a_cols[a]], end = p.b_offsets[p.a_cols[a] + 1]; b < end; b++) {
            const Index col = p.b_cols[b];
            const TValue next = term_at(p, a, b, col);
            ADD_TO(p, col, next, p.status);
        }
}
#endif

/* A team takes a piece. Those of a band run together, and where rows are alike they want the same rows of B. */
KERNEL fold_pieces(Index nrows, Index ncols, Index stride, Index width, Index bands, IN(Index) a_offsets,
                   IN(Index) a_cols, IN(AValue) a_values, Index a_step, IN(Index) b_offsets, IN(Index) b_cols,
                   IN(XValue) b_values, Index b_step, global Status *status, global uchar *found, global TValue *sums) {
#if TEAM > 1
    local Room rooms[FIXED_GROUP_SIZE / TEAM];
#endif
    const Index band = TEAM_NUMBER / width, column = TEAM_NUMBER % width;
    if (band >= bands) return;
    const Span span = span_at(a_offsets, nrows, stride, column);
    const ulong number = band * span.count + column - span.first, pieces = bands * span.count;
    const Index begin = a_offsets[span.row], length = a_offsets[span.row + 1] - begin;
    const size_t first_sum = (span.first * bands + number) * ncols;
    Piece p = {a_cols, b_offsets, b_cols, a_values, b_values, a_step, b_step, status, span.row, ncols};
    p.begin = begin + (Index)(length * number / pieces);
    p.end = begin + (Index)(length * (number + 1) / pieces);
    p.found = found + first_sum;
    p.sums = sums + first_sum;
#if TEAM > 1
    fold_piece(p, &rooms[ITEM / TEAM]);
#else
    fold_piece(p);
#endif
}

/* Each column of the grid has `strips` groups, and those of a row share its positions out. The fewer a group gets, the
 * more shares their pieces are cut into. */
KERNEL add_pieces(Index nrows, Index ncols, Index stride, Index strips, Index bands, IN(Index) a_offsets,
                  IN(uchar) found, IN(TValue) sums, global Status *status, OUT(uchar) present, OUT(TValue) values) {
    local TValue share_sums[SHARES];
    local uchar share_found[SHARES];
    const Span span = span_at(a_offsets, nrows, stride, GROUP / strips);
    const uint strip = (uint)((ncols - 1) / (span.count * strips) + 1);
    const Index first_col = (GROUP - span.first * strips) * strip, pieces = span.count * bands;
    const uint cols = (uint)min((Index)strip, sub_sat(ncols, first_col));
    const Index share = max((Index)SHORTEST_SHARE, (pieces - 1) / (SHARES / strip) + 1);
    const uint shares = (uint)((pieces - 1) / share + 1);
    FOR_SHARE (i, shares * cols) {
        Sum sum = {0};
        for (Index piece = i / cols * share, end = min(piece + share, pieces); piece < end; piece++) {
            const size_t slot = (size_t)(span.first * bands + piece) * ncols + first_col + i % cols;
            if (found[slot]) sum = join(sum, (Sum){sums[slot], true}, status);
        }
        share_sums[i] = sum.value;
        share_found[i] = sum.found;
    }
    SYNC();
    FOR_SHARE (col, cols) {
        Sum sum = {0};
        for (uint i = col; i < shares * cols; i += cols) sum = join(sum, (Sum){share_sums[i], share_found[i]}, status);
        const size_t position = (size_t)span.row * ncols + first_col + col;
        if (sum.found) values[position] = sum.value;
        present[position] = sum.found;
    }
}
