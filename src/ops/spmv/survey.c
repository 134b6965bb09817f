#include "ops/spmv/survey.h"

#include "ops/spmv/stretch.h"

#include "kernel_sources.h"

#include <math.h>

/* Keys that set this many bits of a stretch's filter, some by colliding (linear counting: Whang and others). */
static double distinct_keys(uint32_t bits) { return -FILTER_BITS * log1p(-(double)bits / FILTER_BITS); }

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
    *survey = (Survey){0};
    for (uint64_t i = 0; i < count; i++) {
        survey->misses += distinct_keys(stretches[i].sectors) / STRETCH / (double)count;
        survey->diagonals += distinct_keys(stretches[i].diagonals) / STRETCH / (double)count;
        survey->banded += stretches[i].banded / (double)(count * STRETCH);
        survey->near += stretches[i].is_near / (double)count;
    }
    return GrB_SUCCESS;
}
