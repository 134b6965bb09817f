/* Makes a benchmark matrix, on all cores. */
#include "io/generate/recipe.h"
#include "runtime/program.h"
#include "runtime/system.h"

enum { BATCH_TUPLES = 1 << 17 };

typedef struct {
    const Part *part;
    GrB_Type type;
    uint64_t batch_steps;
    Batch **batches;
    size_t batch_count;
    atomic_size_t next_batch;
} Job;

static void generate_batches(void *argument) {
    Job *job = argument;
    const Part *part = job->part;
    for (size_t number; (number = atomic_fetch_add(&job->next_batch, 1)) < job->batch_count;) {
        const Output out = {part, job->type, batch_new(job->batch_steps * part->most_per_step, job->type->size)};
        job->batches[number] = out.batch;
        const uint64_t end = smaller((number + 1) * job->batch_steps, part->steps);
        for (uint64_t step = number * job->batch_steps; out.batch && step < end; step++) part->kind->step(&out, step);
    }
}

/* Puts the part's batches at the front of the list. */
static GrB_Info generate_part(Scope *scope, const Part *part, GrB_Type type, Batch **first) {
    Job job = {part, type, .batch_steps = BATCH_TUPLES / part->most_per_step};
    job.batch_count = divide_up(part->steps, job.batch_steps);
    job.batches = scope_array(scope, job.batch_count, sizeof(Batch *));
    if (!job.batches) return GrB_OUT_OF_MEMORY;
    TRY(run_on_threads(system_threads(), generate_batches, &job));
    bool complete = true;
    for (size_t number = job.batch_count; number-- > 0;) {
        complete &= job.batches[number] != NULL;
        if (!job.batches[number]) continue;
        job.batches[number]->next = *first;
        *first = job.batches[number];
    }
    return complete ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

static GrB_Info generate(Scope *scope, GrB_Matrix *A, GrB_Type type, const char *recipe, Batch **batches) {
    REQUIRE(A, "the output");
    *A = NULL;
    REQUIRE(recipe, "the recipe");
    TRY(scope_use_current(scope));
    if (!type) type = widest_real(scope);
    if (type->class != CLASS_FLOAT) return FAIL(GrB_DOMAIN_MISMATCH, "the type must be GrB_FP32 or GrB_FP64");
    Part *parts;
    size_t count;
    TRY(parse_recipe(scope, recipe, &parts, &count));
    TRY(scope_use_current(scope));

    uint64_t nrows = 0;
    uint64_t ncols = 0;
    uint64_t tuples = 0;
    for (const Part *part = parts; part < parts + count; part++) {
        nrows = larger(nrows, part->settings[SETTING_AT] + part->nrows);
        ncols = larger(ncols, part->settings[SETTING_AT] + part->ncols);
        tuples += part->steps * part->most_per_step;
        if (tuples > scope->context->info->max_buffer_bytes / sizeof(GrB_Index))
            return FAIL(GrB_OUT_OF_MEMORY, "%s is too large for %s", recipe, scope->context->info->name);
    }
    for (size_t i = 0; i < count; i++) TRY(generate_part(scope, &parts[i], type, batches));
    GrB_Index repeats;
    const Operator *either = OPERATOR(type == &type_FP32 ? GrB_FIRST_FP32 : GrB_FIRST_FP64);
    return matrix_from_batches(scope, *batches, type, nrows, ncols, either, A, &repeats);
}

GrB_Info clgb_Matrix_generate(GrB_Matrix *A, GrB_Type type, const char *recipe) {
    OPEN_SCOPE(__func__);
    Batch *batches = NULL;
    const GrB_Info info = generate(&scope, A, type, recipe, &batches);
    batch_free(batches);
    return scope_close(&scope, info);
}
