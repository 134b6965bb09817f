#include "storage/mirror_image.h"

#include "algebra/prelude.h"
#include "primitives/ranks.h"
#include "runtime/status.h"
#include "storage/mirror_sample.h"

#include "kernel_sources.h"

#include <math.h>

enum { SAMPLES = 256 };

static GrB_Info mirror_program(Scope *scope, const Entries *a, Program **program) {
    Prelude prelude;
    prelude_open(&prelude, a->wide);
    prelude_bytes(&prelude, "Item", a->iso ? 1 : a->type->size);
    return program_get(scope, kernel_storage_mirror_image, &prelude, program);
}

/* An offset, a column and a value, and each step of the search that leaves a sector of eight columns. Three rows of a
 * mesh share them, and so do the entries of a tile that holds their mirror images too. */
static double sectors_read(const MirrorSample *sample, double mean_length) {
    const bool is_shared = sample->follows || sample->distance * mean_length < TILE;
    return (3 + log2(fmax(1, sample->mirror_length / 8.0))) / (is_shared ? 3 : 1);
}

static MirrorSurvey sum_up(const Tuning *tuning, const Entries *a, const MirrorSample samples[SAMPLES]) {
    const double bytes = (double)a->count * (double)(index_size(a->wide) + (a->iso ? 0 : a->type->size));
    const double cached_rows = 1024.0 * tuning->cache_kilobytes / bytes * (double)a->nrows;
    MirrorSurvey survey = {.symmetric = true, .ordered = true};
    double entries = 0;
    for (const MirrorSample *sample = samples; sample < samples + SAMPLES; sample++) {
        survey.ordered &= !sample->falls;
        survey.symmetric &= sample->has_mirror;
        if (sample->length == 0) continue;
        *(sample->distance > cached_rows / 2 ? &survey.far_reads : &survey.near_reads) +=
            sample->length * sectors_read(sample, (double)a->count / (double)a->nrows);
        entries += sample->length;
    }
    survey.symmetric &= entries > 0;
    survey.near_reads /= fmax(entries, 1);
    survey.far_reads /= fmax(entries, 1);
    return survey;
}

GrB_Info survey_mirror_images(Scope *scope, const Entries *a, MirrorSurvey *survey) {
    MirrorSample samples[SAMPLES];
    Program *program;
    Buffer *found;
    TRY(mirror_program(scope, a, &program));
    TRY(buffer_new(scope, SAMPLES, sizeof *samples, &found));
    TRY(launch(
        scope, program, "sample_mirrors", groups_for_items(scope, program, SAMPLES),
        ARGS(U32(SAMPLES), IDX(a->count), IDX(a->nrows), IDX(a->ncols), BUF(a->offsets), BUF(a->cols), BUF(found))));
    TRY(buffer_read(found, 0, samples, sizeof samples));
    *survey = sum_up(scope->context->tuning, a, samples);
    return GrB_SUCCESS;
}

static GrB_Info fetch_values(Scope *scope, const Entries *a, Buffer **values, bool *symmetric) {
    Program *program;
    Buffer *spans;
    Buffer *answer;
    Status failed;
    TRY(mirror_program(scope, a, &program));
    if (!a->iso) TRY(buffer_new(scope, a->count, a->type->size, values));
    TRY(find_spans(scope, rows_of_entries(a), &spans));
    TRY(status_new(scope, 2 * tiles_of(a->count), &answer));
    TRY(launch(scope, program, "mirror_values", tiles_of(a->count),
               ARGS(IDX(a->count), IDX(a->nrows), BUF(a->offsets), BUF(a->cols), BUF(a->iso ? NULL : a->values),
                    BUF(spans), BUF(answer), BUF(*values))));
    TRY(status_read(answer, &failed));
    *symmetric = !failed.flags;
    if (*symmetric) retain(*values);
    return GrB_SUCCESS;
}

/* A failed try gives its memory back for the sort. */
GrB_Info transpose_by_mirror(Scope *scope, Entries *a, bool *symmetric) {
    Buffer *values = NULL;
    Scope scratch = scope_nested(scope);
    TRY(scope_close(&scratch, fetch_values(&scratch, a, &values, symmetric)));
    if (!*symmetric || a->iso) return GrB_SUCCESS;
    a->values = values;
    return scope_hold(scope, values);
}
