#include "ops/spmv/survey.h"

#include "ops/spmv/stretch.h"

#include "kernel_sources.h"

#include <math.h>

/* Keys that set this many bits of a stretch's filter, some by colliding (linear counting: Whang and others). */
static double distinct_keys(uint32_t bits) { return -FILTER_BITS * log1p(-(double)bits / FILTER_BITS); }

/* Whether consecutive columns end only at multiples of a length from each other. */
static bool falls_into_runs(const Stretch *stretch, unsigned length) {
    const uint64_t ends = (uint64_t)stretch->run_ends[1] << 32 | stretch->run_ends[0];
    const uint64_t multiples = (((uint64_t)1 << RUN_PERIOD) - 1) / ((1U << length) - 1);
    return !ends || !(ends >> __builtin_ctzll(ends) & ~multiples);
}

static void find_runs(const Tuning *tuning, const Stretch *stretches, uint64_t count, Survey *survey) {
    double most_saved = tuning->least_saved_percent / 100.0;
    for (unsigned length = 2; length <= LONGEST_RUN; length++) {
        double share = 0;
        for (uint64_t i = 0; i < count; i++) share += falls_into_runs(&stretches[i], length) / (double)count;
        if (share - share / length <= most_saved) continue;
        most_saved = share - share / length;
        survey->in_runs = share;
        survey->run = length;
    }
}

GrB_Info survey_matrix(Scope *scope, const Entries *a, const Buffer *row_ends, const Buffer *row_ids, Survey *survey) {
    const uint64_t count = smaller(a->count / STRETCH, scope->context->tuning->surveyed_stretches);
    Program *program;
    Buffer *found;
    Stretch *stretches = scope_array(scope, count, sizeof *stretches);
    if (!stretches) return GrB_OUT_OF_MEMORY;
    TRY(program_for_width(scope, kernel_ops_spmv_survey, false, &program));
    TRY(buffer_new(scope, count, sizeof *stretches, &found));
    TRY(launch(scope, program, "survey_stretches", count,
               ARGS(U32(a->count), BUF(a->cols), BUF(row_ends), BUF(row_ids), BUF(found))));
    TRY(buffer_read(found, 0, stretches, count * sizeof *stretches));
    *survey = (Survey){.run = 1};
    find_runs(scope->context->tuning, stretches, count, survey);
    for (uint64_t i = 0; i < count; i++) {
        survey->misses += distinct_keys(stretches[i].sectors) / STRETCH / (double)count;
        survey->diagonals += distinct_keys(stretches[i].diagonals) / STRETCH / (double)count;
        survey->banded += stretches[i].banded / (double)(count * STRETCH);
        survey->near += stretches[i].is_near / (double)count;
    }
    return GrB_SUCCESS;
}

/* A large group takes neighbouring rows, whose part of x then stays in the cache. It also holds its place on the device
 * until its last work-item is done, so it is only as large as the reads of x need. */
size_t group_for_product(clgb_Context context, const Survey *survey) {
    const Tuning *tuning = context->tuning;
    const double percent = survey->misses * 100;
    if (!is_scattered(tuning, survey) || !has_warps(context, context->work_group)) return context->work_group;
    if (is_banded(tuning, survey))
        return larger(context->work_group,
                      percent > tuning->wide_band_percent ? tuning->wide_band_group : tuning->banded_group);
    return larger(context->work_group, percent > tuning->uniform_percent ? 0 : tuning->scattered_group);
}
