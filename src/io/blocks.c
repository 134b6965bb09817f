/* Threads take turns to read a block, parse their blocks side by side, and hand them in again in file order. Only then
 * does a block learn its line numbers. Memory follows the data that is there, never what a header claims. */
#include "io/blocks.h"

#include "runtime/program.h"
#include "runtime/progress.h"
#include "runtime/system.h"

#include <pthread.h>
#include <stdio.h>

typedef struct {
    const LineFormat *format;

    pthread_mutex_t source_lock;
    Source *source;
    Listener listener;
    uint64_t blocks_taken;
    bool takes_every_block; /* or else the shares take turns */

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t turn_changed;
    uint64_t blocks_handed_in;
    Parsed whole;
    Batch **last_batch;
    GrB_Info failure;
    char message[ERROR_CAPACITY];
} Reading;

static size_t count_lines(const Text *block) {
    size_t count = 0;
    for (size_t i = 0; i < block->length; i++) count += block->data[i] == '\n';
    return count;
}

static size_t most_tuples(const LineFormat *format, const Text *block) {
    if (format->tuples_per_line) return count_lines(block) * format->tuples_per_line;
    size_t count = 0;
    for (size_t i = 0; i < block->length; i++) count += ends_word(block->data[i]);
    return count;
}

/* The caller frees the batch, on failure too. */
static GrB_Info parse_block(const LineFormat *format, const Text *block, uint64_t room, Parsed *parsed) {
    *parsed = (Parsed){.batch = batch_new(most_tuples(format, block), format->value_size), .text = block->data};
    if (!parsed->batch) return OUT_OF_HOST_MEMORY();
    for (const char *cursor = block->data, *end = cursor + block->length; cursor < end; cursor++, parsed->lines++) {
        if (format->sees_every_line) {
            TRY(format->parse(format->state, &cursor, parsed));
        } else if (!ends_data(*(cursor = skip_blanks(cursor)), format->comment)) {
            if (parsed->entries == room) return FAIL(GrB_INVALID_VALUE, "%s", format->surplus);
            TRY(format->parse(format->state, &cursor, parsed));
            parsed->entries++;
        } else {
            TRY(check_comment(cursor));
        }
        while (*cursor != '\n') cursor++;
    }
    return format->finish ? format->finish(format->state, parsed) : GrB_SUCCESS;
}

static GrB_Info pass_over_block(const LineFormat *format, const Text *block, Parsed *parsed) {
    *parsed = (Parsed){.batch = batch_new(0, format->value_size), .lines = count_lines(block)};
    return parsed->batch ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

static void record_failure(Reading *reading, GrB_Info info) {
    if (reading->failure != GrB_SUCCESS || info == GrB_SUCCESS) return;
    reading->failure = info;
    snprintf(reading->message, sizeof reading->message, "%s", clgb_last_error());
}

static GrB_Info hand_in(Reading *reading, const Text *block, Parsed *parsed, GrB_Info info) {
    Parsed *whole = &reading->whole;
    const uint64_t room = reading->format->most_entries - whole->entries;
    if (parsed->entries > room) { /* again, to find the line of the first entry too many */
        batch_free(parsed->batch);
        info = parse_block(reading->format, block, room, parsed);
    }
    if (info != GrB_SUCCESS)
        return failed_at(reading->source,
                         input_lines_skipped(reading->source->input) + whole->lines + parsed->lines + 1, info);
    parsed->batch->entries_before = whole->entries;
    if (!whole->first_lower && parsed->first_lower) whole->first_lower = whole->lines + parsed->first_lower;
    if (!whole->first_upper && parsed->first_upper) whole->first_upper = whole->lines + parsed->first_upper;
    whole->lines += parsed->lines;
    whole->entries += parsed->entries;
    whole->largest = larger(whole->largest, parsed->largest);
    whole->has_negative |= parsed->has_negative;
    *reading->last_batch = parsed->batch;
    reading->last_batch = &parsed->batch->next;
    parsed->batch = NULL;
    return GrB_SUCCESS;
}

/* Returns whether there may be more to do. */
static bool read_one_block(Reading *reading, Text *block) {
    pthread_mutex_lock(&reading->source_lock);
    const uint64_t turn = reading->blocks_taken++;
    const GrB_Info read = source_block(reading->source, block);
    progress_tell(reading->listener, source_position(reading->source), reading->source->size);
    pthread_mutex_unlock(&reading->source_lock);

    Parsed parsed = {0};
    const bool is_own = reading->takes_every_block || turn % reading->source->shares == reading->source->share;
    const GrB_Info info = read != GrB_SUCCESS ? read
                          : is_own            ? parse_block(reading->format, block, UINT64_MAX, &parsed)
                                              : pass_over_block(reading->format, block, &parsed);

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

static void finish_reading(void *job) {
    Reading *reading = job;
    batch_free(reading->whole.batch);
    pthread_mutex_destroy(&reading->source_lock);
    pthread_mutex_destroy(&reading->lock);
    pthread_cond_destroy(&reading->turn_changed);
}

GrB_Info parse_lines(Scope *scope, Source *source, const LineFormat *format, Parsed **whole) {
    Reading *reading = scope_array(scope, 1, sizeof *reading);
    if (!reading) return GrB_OUT_OF_MEMORY;
    TRY(source_keep_share(source, &reading->takes_every_block));
    reading->format = format;
    reading->source = source;
    reading->listener = progress_listener();
    reading->whole.lines = source->at.lines;
    reading->last_batch = &reading->whole.batch;
    pthread_mutex_init(&reading->source_lock, NULL);
    pthread_mutex_init(&reading->lock, NULL);
    pthread_cond_init(&reading->turn_changed, NULL);
    TRY(scope_defer(scope, finish_reading, reading));
    TRY(run_on_threads(system_threads(), read_blocks, reading));
    *whole = &reading->whole;
    return reading->failure == GrB_SUCCESS ? GrB_SUCCESS : FAIL(reading->failure, "%s", reading->message);
}
