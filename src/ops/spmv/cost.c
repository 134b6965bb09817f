#include "ops/spmv/cost.h"

#include "ops/spmv/diagonal_format.h"
#include "ops/spmv/sell.h"

#include <math.h>

enum { NEAR_COLUMN_BYTES = 2, COLUMN_BYTES = 4, PIECE_BYTES = 5 };

typedef struct {
    double launches;
    double index_bytes;
    double gathering_ps; /* for x */
    double serial_ps;    /* that nothing else hides */
} Work;

static Work segmented_work(const PullCosts *costs, const SpmvFacts *facts) {
    const double entry_ps =
        facts->survey.misses * costs->segmented_miss + (double)facts->sum_size * costs->scanned_byte;
    return (Work){1, (double)facts->count * COLUMN_BYTES, (double)facts->count * entry_ps, 0};
}

/* Every row of a slice steps through all of the slice's diagonals. */
static Work diagonals_work(const PullCosts *costs, const SpmvFacts *facts) {
    const double diagonals = (double)facts->count * facts->survey.diagonals;
    return (Work){1, diagonals * sizeof(Diagonal),
                  diagonals * SLICE_ROWS * (double)facts->sum_size * costs->diagonal_byte,
                  (double)facts->longest_backward * costs->diagonal_step};
}

static Work sell_work(const Tuning *tuning, const SpmvFacts *facts, bool with_panels) {
    const PullCosts *costs = &tuning->pull;
    const double count = (double)facts->count;
    const double piece = longest_piece(tuning, facts->units, facts->count);
    const double pieces_of_longest = (double)facts->longest_backward / piece;
    const double near = with_panels ? 0 : facts->survey.near;
    const double far = with_panels ? 1 - facts->panel_share * costs->panel_saving : 1 - near;
    const double misses = facts->survey.misses;
    Work work = {1, count * (near * NEAR_COLUMN_BYTES + (1 - near) * COLUMN_BYTES),
                 count * (near * misses * costs->near_miss + far * (costs->far_entry + misses * costs->far_miss)), 0};
    work.index_bytes += (double)facts->filled_rows * PIECE_BYTES;
    if (pieces_of_longest > 1) {
        work.launches++;
        work.index_bytes += count / piece * PIECE_BYTES;
        work.serial_ps += pieces_of_longest * costs->split_piece;
    }
    if (with_panels) {
        work.launches += facts->panels > 1;
        work.serial_ps += (double)facts->filled_rows * (double)facts->sum_size * costs->panel_sum_byte;
    }
    return work;
}

double pull_time(const Tuning *tuning, const SpmvFacts *facts, clgb_Method method) {
    const PullCosts *costs = &tuning->pull;
    const Work work = method == CLGB_SEGMENTED   ? segmented_work(costs, facts)
                      : method == CLGB_DIAGONALS ? diagonals_work(costs, facts)
                                                 : sell_work(tuning, facts, method == CLGB_SELL_PANELS);
    const double value_bytes = (double)facts->count * (double)facts->a_size +
                               (double)facts->inputs * (double)facts->x_size +
                               (double)facts->outputs * (double)facts->sum_size;
    /* Streaming and gathering overlap, though not fully. */
    return work.launches * costs->launch + work.serial_ps +
           hypot((work.index_bytes + value_bytes) * costs->streamed_byte, work.gathering_ps);
}

bool panels_might_pay(const Tuning *tuning, const SpmvFacts *facts, double time) {
    SpmvFacts at_best = *facts;
    at_best.panels = 1;
    at_best.panel_share = 1;
    return pull_time(tuning, &at_best, CLGB_SELL_PANELS) < time;
}
