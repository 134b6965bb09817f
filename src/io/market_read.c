/* Threads take turns to read a block, parse their blocks side by side, and hand them in again in file order. Only then
 * does a block learn its line numbers. Memory follows the data that is there, never what the header claims. */
#include "io/market_parse.h"
#include "runtime/context.h"
#include "runtime/system.h"

#include <pthread.h>
#include <stdio.h>

typedef struct {
    Source source;
    MarketHeader header;
    GrB_Type type;

    pthread_mutex_t source_lock;
    uint64_t blocks_taken;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t turn_changed;
    uint64_t blocks_handed_in, lines, entries, first_lower, first_upper;
    Batch *batches, **last_batch;
    GrB_Info failure;
    char message[ERROR_CAPACITY];
} Reading;

static void record_failure(Reading *reading, GrB_Info info) {
    if (reading->failure != GrB_SUCCESS || info == GrB_SUCCESS) return;
    reading->failure = info;
    snprintf(reading->message, sizeof reading->message, "%s", clgb_last_error());
}

static GrB_Info hand_in(Reading *reading, const Text *block, ParsedBlock *parsed, GrB_Info info) {
    const uint64_t room = reading->header.count - reading->entries;
    if (parsed->entries > room) { /* again, to find the line of the first entry too many */
        batch_free(parsed->batch);
        info = market_parse_block(&reading->header, reading->type, block, room, parsed);
    }
    if (info != GrB_SUCCESS) {
        error_prefix("%s, line %" PRIu64, reading->source.path, reading->lines + parsed->lines + 1);
        return info;
    }
    if (!reading->first_lower && parsed->first_lower) reading->first_lower = reading->lines + parsed->first_lower;
    if (!reading->first_upper && parsed->first_upper) reading->first_upper = reading->lines + parsed->first_upper;
    reading->lines += parsed->lines;
    reading->entries += parsed->entries;
    *reading->last_batch = parsed->batch;
    reading->last_batch = &parsed->batch->next;
    parsed->batch = NULL;
    return GrB_SUCCESS;
}

/* Returns whether there may be more to do. */
static bool read_one_block(Reading *reading, Text *block) {
    pthread_mutex_lock(&reading->source_lock);
    const uint64_t turn = reading->blocks_taken++;
    const GrB_Info read = source_block(&reading->source, block);
    pthread_mutex_unlock(&reading->source_lock);

    ParsedBlock parsed = {0};
    const GrB_Info info =
        read == GrB_SUCCESS ? market_parse_block(&reading->header, reading->type, block, UINT64_MAX, &parsed) : read;

    pthread_mutex_lock(&reading->lock);
    while (reading->blocks_handed_in != turn) pthread_cond_wait(&reading->turn_changed, &reading->lock);
    record_failure(reading, read);
    if (reading->failure == GrB_SUCCESS) record_failure(reading, hand_in(reading, block, &parsed, info));
    const bool more = reading->failure == GrB_SUCCESS && block->length > 0;
    reading->blocks_handed_in++;
    pthread_cond_broadcast(&reading->turn_changed);
    pthread_mutex_unlock(&reading->lock);
    batch_free(parsed.batch);
    return more;
}

static void read_blocks(void *job) {
    Reading *reading = job;
    OPEN_SCOPE(NULL);
    Text *block;
    const GrB_Info info = text_new(&scope, &block);
    while (info == GrB_SUCCESS && read_one_block(reading, block)) {
    }
    pthread_mutex_lock(&reading->lock);
    record_failure(reading, scope_close(&scope, info));
    pthread_mutex_unlock(&reading->lock);
}

/* An array lists its values column by column; with symmetry, only the lower triangle. Each of those values came
 * with a mirror image, which on the diagonal is dropped. A skew-symmetric array leaves out its zero diagonal. */
static GrB_Info place_array_values(Reading *reading) {
    const MarketHeader *header = &reading->header;
    const bool general = header->symmetry == SYMMETRY_GENERAL;
    const GrB_Index gap = header->symmetry == SYMMETRY_SKEW;
    GrB_Index row = gap;
    GrB_Index col = 0;
    for (Batch *batch = reading->batches; batch; batch = batch->next) {
        const size_t parsed = batch->count;
        batch->count = 0;
        for (size_t k = 0; k < parsed; k++) {
            const bool is_mirror = !general && k % 2 == 1;
            char *value = batch->values + k * batch->value_size;
            if (!is_mirror || row != col) {
                __builtin_memmove(batch->values + batch->count * batch->value_size, value, batch->value_size);
                batch->rows[batch->count] = is_mirror ? col : row;
                batch->cols[batch->count++] = is_mirror ? row : col;
            }
            if ((general || is_mirror) && ++row == header->nrows) {
                col++;
                row = general ? 0 : col + gap;
            }
        }
    }
    if (!gap) return GrB_SUCCESS;
    Batch *diagonal = *reading->last_batch = batch_new(header->nrows, reading->type->size);
    if (!diagonal) return OUT_OF_HOST_MEMORY();
    for (GrB_Index i = 0; i < header->nrows; i++) batch_add(diagonal, i, i, &(const BuiltinValue){0});
    return GrB_SUCCESS;
}

static void finish_reading(void *job) {
    Reading *reading = job;
    batch_free(reading->batches);
    pthread_mutex_destroy(&reading->source_lock);
    pthread_mutex_destroy(&reading->lock);
    pthread_cond_destroy(&reading->turn_changed);
}

static GrB_Info read_data(Scope *scope, Reading *reading) {
    const MarketHeader *header = &reading->header;
    reading->lines = reading->source.lines_read;
    reading->last_batch = &reading->batches;
    pthread_mutex_init(&reading->source_lock, NULL);
    pthread_mutex_init(&reading->lock, NULL);
    pthread_cond_init(&reading->turn_changed, NULL);
    TRY(scope_defer(scope, finish_reading, reading));
    TRY(run_on_threads(system_threads(), read_blocks, reading));
    if (reading->failure != GrB_SUCCESS) return FAIL(reading->failure, "%s", reading->message);
    if (reading->entries < header->count)
        return FAIL(GrB_INVALID_VALUE,
                    "%s, line %" PRIu64 ": the file ends after %" PRIu64 " %s, but line %" PRIu64 " promises %" PRIu64,
                    reading->source.path, reading->lines, reading->entries, header->is_array ? "values" : "entries",
                    header->size_line, header->count);
    return header->is_array ? place_array_values(reading) : GrB_SUCCESS;
}

static GrB_Info market_read(Scope *scope, GrB_Matrix *A, GrB_Type type, const char *path) {
    static const GrB_Type file_types[] = {
        [FIELD_REAL] = &type_FP64, [FIELD_INTEGER] = &type_INT64, [FIELD_PATTERN] = &type_BOOL};
    REQUIRE(A, "the output");
    *A = NULL;
    if (type) TRY(check_cast(type, &type_FP64, "a Matrix Market value"));
    TRY(scope_use_current(scope));
    Reading *reading = scope_array(scope, 1, sizeof *reading);
    if (!reading) return GrB_OUT_OF_MEMORY;
    const MarketHeader *header = &reading->header;
    TRY(source_open(scope, path, &reading->source));
    TRY(market_read_header(scope, &reading->source, &reading->header));
    reading->type = type = type ? type : file_types[header->field];
    TRY(read_data(scope, reading));

    GrB_Index repeats;
    const Operator *sum = header->field == FIELD_PATTERN && type == &type_BOOL ? NULL : plus_of(type);
    TRY(matrix_from_batches(scope, reading->batches, type, header->nrows, header->ncols, sum, A, &repeats));
    if (!sum || !repeats || !reading->first_lower || !reading->first_upper) return GrB_SUCCESS;
    GrB_Matrix_free(A);
    return FAIL(GrB_INVALID_VALUE,
                "%s, line %" PRIu64
                ": this symmetric file has entries above the diagonal as well as below (line %" PRIu64
                "), and positions repeat, so mirroring would count them twice; keep one triangle, or write \"general\" "
                "in the banner",
                path, reading->first_upper, reading->first_lower);
}

GrB_Info clgb_Matrix_read(GrB_Matrix *A, GrB_Type type, const char *path) {
    OPEN_SCOPE(__func__);
    return scope_close(&scope, market_read(&scope, A, type, path));
}
