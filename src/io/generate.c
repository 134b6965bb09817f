/* The benchmark matrices. Every random choice is a hash of where it is made, so the threads do not matter. */
#include "io/batch.h"
#include "io/number.h"
#include "runtime/program.h"
#include "runtime/system.h"

#include <stdlib.h>
#include <string.h>

enum { BATCH_VERTICES = 1 << 13, EDGES_PER_VERTEX = 16 };
enum { STREAM_VALUES = 1, STREAM_ROAD, STREAM_RMAT, STREAM_UNIFORM, STREAM_SHUFFLE };

typedef struct {
    uint64_t size;
    GrB_Type type;
    Batch *batch;
} Output;

static uint64_t draw(uint64_t stream, uint64_t first, uint64_t second) {
    return mix_bits(mix_bits(first * 0x9e3779b97f4a7c15U + stream) + second);
}

static double fraction(uint64_t bits) { return (double)(bits >> 41) / (1 << 23); } /* exact in FP32, with 0.5 added */

/* A position always gets the same value, so repeats agree. */
static void emit(const Output *out, uint64_t row, uint64_t col) {
    FileValue value = {.number.real = 0.5 + fraction(draw(STREAM_VALUES, row, col))};
    if (out->type == &type_FP32) memcpy(&value, &(const float){(float)value.number.real}, sizeof(float));
    batch_add(out->batch, row, col, &value);
}

static void stencil(const Output *out, uint64_t vertex, int farthest) {
    const int64_t n = (int64_t)out->size;
    for (int step = 0; step < 27; step++) {
        const int dz = step / 9 - 1;
        const int dy = step / 3 % 3 - 1;
        const int dx = step % 3 - 1;
        if (abs(dx) + abs(dy) + abs(dz) > farthest) continue;
        const int64_t x = (int64_t)vertex % n + dx;
        const int64_t y = (int64_t)vertex / n % n + dy;
        const int64_t z = (int64_t)vertex / n / n + dz;
        if (x >= 0 && x < n && y >= 0 && y < n && z >= 0 && z < n) emit(out, vertex, (uint64_t)((z * n + y) * n + x));
    }
}

static void stencil27(const Output *out, uint64_t vertex) { stencil(out, vertex, 3); }
static void stencil7(const Output *out, uint64_t vertex) { stencil(out, vertex, 1); }

static void road(const Output *out, uint64_t vertex) {
    const uint64_t n = out->size;
    const uint64_t neighbours[] = {vertex - n, vertex - 1, vertex + 1, vertex + n};
    const bool exists[] = {vertex >= n, vertex % n > 0, vertex % n < n - 1, vertex / n < n - 1};
    for (size_t i = 0; i < 4; i++)
        if (exists[i] &&
            fraction(draw(STREAM_ROAD, i < 2 ? neighbours[i] : vertex, i < 2 ? vertex : neighbours[i])) < 0.62)
            emit(out, vertex, neighbours[i]);
}

/* A permutation of 0 .. 2^scale - 1: each step can be undone. */
static uint64_t shuffle(uint64_t vertex, uint64_t scale) {
    for (uint64_t round = 0; round < 4; round++) {
        vertex =
            (vertex * (draw(STREAM_SHUFFLE, round, 0) | 1) + draw(STREAM_SHUFFLE, round, 1)) & ~(UINT64_MAX << scale);
        vertex ^= vertex >> (scale + 1) / 2;
    }
    return vertex;
}

/* Each level picks a quadrant with probabilities 0.57, 0.19, 0.19 and 0.05, from 16 random bits. */
static void rmat_edges(const Output *out, uint64_t vertex, bool both_ways) {
    enum { A = 65536 * 57 / 100, AB = 65536 * 76 / 100, ABC = 65536 * 95 / 100 };
    for (uint64_t edge = vertex * EDGES_PER_VERTEX; edge < (vertex + 1) * EDGES_PER_VERTEX; edge++) {
        uint64_t row = 0;
        uint64_t col = 0;
        uint64_t bits = 0;
        for (uint64_t level = 0; level < out->size; level++, bits >>= 16) {
            if (level % 4 == 0) bits = draw(STREAM_RMAT, edge, level);
            const uint16_t choice = (uint16_t)bits;
            row = 2 * row + (choice >= AB);
            col = 2 * col + (uint64_t)((choice >= A) ^ (choice >= AB) ^ (choice >= ABC));
        }
        row = shuffle(row, out->size);
        col = shuffle(col, out->size);
        emit(out, row, col);
        if (both_ways) emit(out, col, row);
    }
}

static void rmat(const Output *out, uint64_t vertex) { rmat_edges(out, vertex, true); }
static void rmatdir(const Output *out, uint64_t vertex) { rmat_edges(out, vertex, false); }

static void uniform_edges(const Output *out, uint64_t vertex, uint64_t count) {
    for (uint64_t k = 0; k < count; k++) emit(out, vertex, draw(STREAM_UNIFORM, vertex, k) >> (64 - out->size));
}

static void uranddir(const Output *out, uint64_t vertex) { uniform_edges(out, vertex, EDGES_PER_VERTEX); }
static void uranddir8(const Output *out, uint64_t vertex) { uniform_edges(out, vertex, 8); }

static void diagonal(const Output *out, uint64_t vertex) { emit(out, vertex, vertex); }
static void onerow(const Output *out, uint64_t vertex) { emit(out, 0, vertex); }

typedef struct {
    const char *name;
    void (*emit_for)(const Output *out, uint64_t vertex);
    size_t most_per_vertex;
    unsigned dimensions; /* of a grid whose side is the size; 0 for 2^size vertices */
    uint64_t largest_size;
} Kind;

static const Kind kinds[] = {
    {"stencil27", stencil27, 27, 3, 1024},
    {"stencil7", stencil7, 7, 3, 1024},
    {"road", road, 4, 2, 32768},
    {"rmat", rmat, 2 * (size_t)EDGES_PER_VERTEX, 0, 30},
    {"rmatdir", rmatdir, EDGES_PER_VERTEX, 0, 30},
    {"uranddir", uranddir, EDGES_PER_VERTEX, 0, 30},
    {"uranddir8", uranddir8, 8, 0, 30},
    {"diagonal", diagonal, 1, 0, 30},
    {"onerow", onerow, 1, 0, 30},
};

typedef struct {
    const Kind *kind;
    uint64_t size, vertices;
    GrB_Type type;
    Batch **batches;
    size_t batch_count;
    atomic_size_t next_batch;
} Job;

static void generate_batches(void *argument) {
    Job *job = argument;
    for (size_t number; (number = atomic_fetch_add(&job->next_batch, 1)) < job->batch_count;) {
        const Output out = {job->size, job->type,
                            batch_new(BATCH_VERTICES * job->kind->most_per_vertex, job->type->size)};
        job->batches[number] = out.batch;
        const uint64_t first = number * BATCH_VERTICES;
        for (uint64_t vertex = first; out.batch && vertex < first + BATCH_VERTICES && vertex < job->vertices; vertex++)
            job->kind->emit_for(&out, vertex);
    }
}

static GrB_Info parse_recipe(const char *recipe, Job *job) {
    const size_t length = strcspn(recipe, "-");
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++)
        if (strlen(kinds[i].name) == length && strncmp(kinds[i].name, recipe, length) == 0) job->kind = &kinds[i];
    const char *cursor = recipe + length + (recipe[length] == '-');
    if (!job->kind)
        return FAIL(
            GrB_INVALID_VALUE,
            "\"%.*s\" is not one of stencil27, stencil7, road, rmat, rmatdir, uranddir, uranddir8, diagonal and onerow",
            (int)length, recipe);
    if (parse_unsigned(&cursor, &job->size) != NUMBER_OK || *cursor || job->size < 1 ||
        job->size > job->kind->largest_size)
        return FAIL(GrB_INVALID_VALUE, "\"%s\" needs a size from 1 to %" PRIu64 ", as in %s-10", recipe,
                    job->kind->largest_size, job->kind->name);
    job->vertices = job->kind->dimensions ? 1 : (uint64_t)1 << job->size;
    for (unsigned d = 0; d < job->kind->dimensions; d++) job->vertices *= job->size;
    return GrB_SUCCESS;
}

static void free_batches(void *first) { batch_free(first); }

static GrB_Info generate(Scope *scope, GrB_Matrix *A, GrB_Type type, const char *recipe) {
    REQUIRE(A, "the output");
    *A = NULL;
    REQUIRE(recipe, "the recipe");
    Job job = {.type = type ? type : &type_FP64};
    if (job.type->class != CLASS_FLOAT) return FAIL(GrB_DOMAIN_MISMATCH, "the type must be GrB_FP32 or GrB_FP64");
    TRY(parse_recipe(recipe, &job));
    TRY(scope_use_current(scope));
    if (job.vertices * job.kind->most_per_vertex > scope->context->info->max_buffer_bytes / sizeof(GrB_Index))
        return FAIL(GrB_OUT_OF_MEMORY, "%s is too large for %s", recipe, scope->context->info->name);
    job.batch_count = divide_up(job.vertices, BATCH_VERTICES);
    job.batches = scope_array(scope, job.batch_count, sizeof(Batch *));
    if (!job.batches) return GrB_OUT_OF_MEMORY;
    TRY(run_on_threads(system_threads(), generate_batches, &job));

    Batch *first = NULL;
    bool complete = true;
    for (size_t number = job.batch_count; number-- > 0;) {
        complete &= job.batches[number] != NULL;
        if (!job.batches[number]) continue;
        job.batches[number]->next = first;
        first = job.batches[number];
    }
    TRY(scope_defer(scope, free_batches, first));
    if (!complete) return OUT_OF_HOST_MEMORY();
    GrB_Index repeats;
    const Operator *either = OPERATOR(job.type == &type_FP32 ? GrB_FIRST_FP32 : GrB_FIRST_FP64);
    return matrix_from_batches(scope, first, job.type, job.vertices, job.vertices, either, A, &repeats);
}

GrB_Info clgb_Matrix_generate(GrB_Matrix *A, GrB_Type type, const char *recipe) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, generate(&scope, A, type, recipe));
}
