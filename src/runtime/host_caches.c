#include "runtime/host_caches.h"

#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <cpuid.h>
#include <immintrin.h>
#include <pthread.h>
#include <stdbool.h>

void store_past_caches(char *to, const char *from, size_t length) {
    const size_t unaligned = -(uintptr_t)to % sizeof(__m128i);
    size_t done = unaligned < length ? unaligned : length;
    memcpy(to, from, done);
    for (; length - done >= sizeof(__m128i); done += sizeof(__m128i))
        _mm_stream_si128((__m128i *)(to + done), _mm_loadu_si128((const __m128i *)(from + done)));
    memcpy(to + done, from + done, length - done);
}

void finish_stores(void) { _mm_sfence(); }

static bool can_evict;

static void ask_processor(void) {
    enum { EXTENDED_FEATURES = 7 };
    unsigned words[4];
    can_evict = __get_cpuid_count(EXTENDED_FEATURES, 0, &words[0], &words[1], &words[2], &words[3]) &&
                words[1] & bit_CLFLUSHOPT;
}

__attribute__((target("clflushopt"))) void evict_from_caches(const char *bytes, size_t length) {
    enum { LINE = 64 };
    static pthread_once_t asked = PTHREAD_ONCE_INIT;
    pthread_once(&asked, ask_processor);
    for (size_t done = 0; can_evict && done < length; done += LINE) _mm_clflushopt((void *)(bytes + done));
}
#else
void store_past_caches(char *to, const char *from, size_t length) { memcpy(to, from, length); }
void finish_stores(void) {}

void evict_from_caches(const char *bytes, size_t length) {
    (void)bytes;
    (void)length;
}
#endif
