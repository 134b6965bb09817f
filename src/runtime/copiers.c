#include "runtime/copiers.h"

#include "runtime/host_caches.h"
#include "runtime/program.h"
#include "runtime/system.h"

#include <sched.h>
#include <signal.h>
#include <string.h>

enum { SHORTEST_PIECE = 32 << 10, LONGEST_PIECE = 256 << 10, CONVERTED_AT_ONCE = 512 };

/* Of a copy that is shared. A program's threads are mostly awake. */
enum { SHORTEST_SHARED = 1 << 20, SHORTEST_LENT = 256 << 10 };

/* Waking the threads takes as long as copying 8 MB, and a loop's next transfer mostly comes within this time. */
enum { LINGERING_NS = 2000000 };

ThreadLender *program_threads;

void copiers_init(Copiers *copiers, bool lingers) {
    *copiers = (Copiers){.lingers = lingers};
    pthread_mutex_init(&copiers->lock, NULL);
    pthread_cond_init(&copiers->has_work, NULL);
    pthread_cond_init(&copiers->is_done, NULL);
}

void copiers_destroy(Copiers *copiers) {
    pthread_mutex_lock(&copiers->lock);
    copiers->must_stop = true;
    copiers->copies++;
    pthread_cond_broadcast(&copiers->has_work);
    pthread_mutex_unlock(&copiers->lock);
    while (copiers->thread_count > 0) pthread_join(copiers->threads[--copiers->thread_count], NULL);
    pthread_cond_destroy(&copiers->is_done);
    pthread_cond_destroy(&copiers->has_work);
    pthread_mutex_destroy(&copiers->lock);
}

static void store(char *to, const char *from, size_t length, bool passes_cache) {
    if (passes_cache)
        store_past_caches(to, from, length);
    else
        memcpy(to, from, length);
}

static bool narrow(uint32_t *to, const uint64_t *from, size_t count, bool passes_cache) {
    uint64_t bits = 0;
    for (size_t first = 0; first < count; first += CONVERTED_AT_ONCE) {
        uint32_t converted[CONVERTED_AT_ONCE];
        const size_t length = smaller(count - first, CONVERTED_AT_ONCE);
        for (size_t k = 0; k < length; k++) {
            bits |= from[first + k];
            converted[k] = (uint32_t)from[first + k];
        }
        store((char *)(to + first), (const char *)converted, length * sizeof *to, passes_cache);
    }
    return bits <= INT32_MAX;
}

static void widen(uint64_t *to, const uint32_t *from, size_t count, bool passes_cache) {
    for (size_t first = 0; first < count; first += CONVERTED_AT_ONCE) {
        uint64_t converted[CONVERTED_AT_ONCE];
        const size_t length = smaller(count - first, CONVERTED_AT_ONCE);
        for (size_t k = 0; k < length; k++) converted[k] = from[first + k];
        store((char *)(to + first), (const char *)converted, length * sizeof *to, passes_cache);
    }
}

static bool counts_up(const uint64_t *indices, size_t first, size_t count) {
    uint64_t differences = 0;
    for (size_t k = first; k < first + count; k++) differences |= indices[k] ^ k;
    return differences == 0;
}

static bool copy_piece(Copy copy, size_t first, size_t length) {
    const bool passes_cache = copy.passes_caches;
    const size_t count = length / sizeof(uint32_t);
    if (copy.conversion == COUNTED_UP) return counts_up((const uint64_t *)copy.from, first / sizeof(uint32_t), count);
    bool fits = true;
    if (copy.conversion == NARROWED)
        fits = narrow((uint32_t *)(copy.to + first), (const uint64_t *)(copy.from + 2 * first), count, passes_cache);
    else if (copy.conversion == WIDENED)
        widen((uint64_t *)(copy.to + 2 * first), (const uint32_t *)(copy.from + first), count, passes_cache);
    else
        store(copy.to + first, copy.from + first, length, passes_cache);
    if (passes_cache) finish_stores();
    if (copy.evicts_source) evict_from_caches(copy.from + first, length);
    return fits;
}

/* Every thread gets one. */
static size_t piece_bytes(Copy copy) {
    return smaller(LONGEST_PIECE, divide_up(copy.length, copy.threads * SHORTEST_PIECE) * SHORTEST_PIECE);
}

/* The caller holds the lock, for this and the next. */
static void copy_pieces(Copiers *copiers) {
    while (copiers->claimed < copiers->copy.length && copiers->working < copiers->copy.threads) {
        const Copy copy = copiers->copy;
        const size_t first = copiers->claimed;
        const size_t length = smaller(copy.length - first, piece_bytes(copy));
        copiers->claimed += length;
        copiers->working++;
        pthread_mutex_unlock(&copiers->lock);
        const bool fits = copy_piece(copy, first, length);
        pthread_mutex_lock(&copiers->lock);
        copiers->working--;
        copiers->fits &= fits;
        copiers->copied += length;
        if (copiers->copied == copy.length) pthread_cond_signal(&copiers->is_done);
    }
}

/* Waits until a count has reached a number. */
static void await(Copiers *copiers, const atomic_size_t *count, size_t number, pthread_cond_t *raised) {
    if (copiers->lingers) {
        pthread_mutex_unlock(&copiers->lock);
        for (const uint64_t start = trace_clock(); *count < number && trace_clock() - start < LINGERING_NS;)
            sched_yield();
        pthread_mutex_lock(&copiers->lock);
    }
    while (*count < number) pthread_cond_wait(raised, &copiers->lock);
}

static void *help(void *argument) {
    Copiers *copiers = argument;
    pthread_mutex_lock(&copiers->lock);
    for (copy_pieces(copiers); !copiers->must_stop; copy_pieces(copiers))
        await(copiers, &copiers->copies, copiers->copies + 1, &copiers->has_work);
    pthread_mutex_unlock(&copiers->lock);
    return NULL;
}

/* The program's signals are for its own threads. */
static void start(Copiers *copiers) {
    const size_t wanted = smaller(system_threads() - 1, MOST_COPIERS);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    while (copiers->thread_count < wanted &&
           pthread_create(&copiers->threads[copiers->thread_count], NULL, help, copiers) == 0)
        copiers->thread_count++;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    copiers->has_started = true;
}

static void help_once(void *argument) {
    Copiers *copiers = argument;
    pthread_mutex_lock(&copiers->lock);
    copy_pieces(copiers);
    pthread_mutex_unlock(&copiers->lock);
}

/* The caller holds the lock. */
static bool copy_by_program_threads(Copiers *copiers) {
    if (!program_threads || !copiers->lingers) return false;
    pthread_mutex_unlock(&copiers->lock);
    const bool is_done = program_threads(help_once, copiers);
    pthread_mutex_lock(&copiers->lock);
    return is_done;
}

bool copy_on_host(Copiers *copiers, Copy copy) {
    if (copy.length < (program_threads && copiers->lingers ? SHORTEST_LENT : SHORTEST_SHARED)) {
        copy.passes_caches = copy.evicts_source = false;
        return copy_piece(copy, 0, copy.length);
    }
    pthread_mutex_lock(&copiers->lock);
    copiers->copy = copy;
    copiers->claimed = 0;
    copiers->copied = 0;
    copiers->fits = true;
    if (!copy_by_program_threads(copiers)) {
        if (!copiers->has_started) start(copiers);
        copiers->copies++;
        pthread_cond_broadcast(&copiers->has_work);
        copy_pieces(copiers);
    }
    await(copiers, &copiers->copied, copy.length, &copiers->is_done);
    const bool fits = copiers->fits;
    pthread_mutex_unlock(&copiers->lock);
    return fits;
}
