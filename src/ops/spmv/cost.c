#include "ops/spmv/cost.h"

#include "ops/spmv/diagonal_format.h"
#include "ops/spmv/scoo.h"
#include "ops/spmv/sell.h"
#include "ops/spmv/stretch.h"

#include <math.h>

enum { NEAR_COLUMN_BYTES = 2, COLUMN_BYTES = 4, PIECE_BYTES = 5, SLOT_BYTES = 6 };

typedef struct {
    double index_bytes;
    double gathering_ps; /* for x */
    double serial_ps;    /* that nothing else hides */
    double least_ps;     /* of its longest chain of waits */
} Work;

/* The share of the entries that miss in their stretch, but find x still in the first-level cache from the stretches
 * before. Only one near the diagonal or in a window can, and the others all miss. The more entries of a stretch miss,
 * the larger is the part of x from which they are drawn. Once that outgrows the cache, the hits fall steeply. */
static double recalled_misses(const PullCosts *costs, const SpmvFacts *facts) {
    const Survey *survey = &facts->survey;
    const double sectors = STRETCH * survey->misses / fmax(1 - survey->misses * survey->misses, 1e-3);
    const double bytes = sectors * SECTOR_VALUES * (double)facts->x_size;
    const double strays = 1 - fmax(survey->near, survey->banded);
    const double held = costs->recalled_bytes / fmax(bytes, costs->recalled_bytes);
    return fmax(0, survey->misses - strays) * held * held;
}

static double gathering_ps(const PullCosts *costs, const SpmvFacts *facts, double recalled_ps) {
    const double recalled = recalled_misses(costs, facts);
    return (double)facts->count * (recalled * recalled_ps + (facts->survey.misses - recalled) * costs->miss);
}

static Work segmented_work(const PullCosts *costs, const SpmvFacts *facts) {
    const double scanning_ps = (double)facts->count * (double)facts->sum_size * costs->scanned_byte;
    return (Work){(double)facts->count * COLUMN_BYTES,
                  .gathering_ps = gathering_ps(costs, facts, costs->segmented_recall) + scanning_ps};
}

/* Every row of a slice steps through all of the slice's diagonals. */
static Work diagonals_work(const PullCosts *costs, const SpmvFacts *facts) {
    const double diagonals = (double)facts->count * facts->survey.diagonals;
    return (Work){diagonals * sizeof(Diagonal), diagonals * SLICE_ROWS * (double)facts->sum_size * costs->diagonal_byte,
                  .least_ps = (double)facts->longest_backward * costs->diagonal_step};
}

/* A tile pads about one slice of its pieces from the mean length to the longest. */
static Work sell_work(const Tuning *tuning, const SpmvFacts *facts) {
    const PullCosts *costs = &tuning->pull;
    const double count = (double)facts->count;
    const double piece = longest_piece(tuning, facts->units, facts->count, facts->survey.run);
    const double pieces_of_longest = (double)facts->longest_backward / piece;
    const double near = facts->survey.near;
    const double indices = 1 - facts->survey.in_runs + facts->survey.in_runs / facts->survey.run;
    const double column_bytes = indices * (near * NEAR_COLUMN_BYTES + (1 - near) * COLUMN_BYTES);
    const double rows = (double)facts->filled_rows;
    const double padding = rows / TILE * tuning->slice_lanes * tuning->slice_width *
                           fmax(0, fmin((double)facts->longest_backward, piece) - count / rows);
    Work work = {count * column_bytes + padding * (column_bytes + (double)facts->a_size),
                 gathering_ps(costs, facts, costs->sell_recall),
                 .serial_ps = count * (1 - near) * costs->far_entry + rows * costs->sell_row};
    work.index_bytes += rows * PIECE_BYTES;
    if (pieces_of_longest > 1) {
        work.index_bytes += count / piece * PIECE_BYTES;
        work.serial_ps += costs->split_launch + pieces_of_longest * costs->split_piece;
    }
    return work;
}

/* A block reads a line of x once, as often as it would if those of its entries that miss the cache were uniform. The
 * others have neighbours in their row, with which they take turns. Uneven rows make the sum of the layers
 * uneven. */
static Work scoo_work(const Tuning *tuning, const SpmvFacts *facts) {
    const PullCosts *costs = &tuning->pull;
    const double count = (double)facts->count;
    const uint64_t x_bytes = facts->inputs * larger(facts->x_size, 1);
    const uint64_t pieces = facts->filled_rows + (facts->count >> MOST_TURN_BITS);
    const double block = (double)block_pieces_for(tuning, facts->most_block_pieces, pieces, facts->count, x_bytes);
    const double blocks = (double)pieces / block;
    const double lines = (double)x_bytes / CACHE_LINE;
    const double read_lines = blocks * lines * -expm1(-count * facts->survey.misses / blocks / lines);
    const double layers = blocks + (double)scoo_groups(tuning, facts->units, facts->count);
    const double skew = fmax(1, (double)facts->longest_backward * (double)facts->filled_rows / count);
    return (Work){count * SLOT_BYTES, read_lines * costs->read_line,
                  .serial_ps = (costs->layer_launch + layers * block * costs->layer_byte) * (double)facts->sum_size +
                               count * (1 - facts->survey.misses) * costs->turn_taken +
                               log2(skew) * costs->skew_doubled};
}

double pull_time(const Tuning *tuning, const SpmvFacts *facts, clgb_Method method) {
    const PullCosts *costs = &tuning->pull;
    const Work work = method == CLGB_SEGMENTED   ? segmented_work(costs, facts)
                      : method == CLGB_DIAGONALS ? diagonals_work(costs, facts)
                      : method == CLGB_SELL      ? sell_work(tuning, facts)
                                                 : scoo_work(tuning, facts);
    const double value_bytes = (double)facts->count * (double)facts->a_size +
                               (double)facts->inputs * (double)facts->x_size +
                               (double)facts->outputs * (double)facts->sum_size;
    /* Streaming and gathering overlap, though not fully. */
    const double busy_ps =
        work.serial_ps + hypot((work.index_bytes + value_bytes) * costs->streamed_byte, work.gathering_ps);
    return costs->launch + fmax(busy_ps, work.least_ps);
}
