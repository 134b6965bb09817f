/* A growing string, owned by a scope. Running out of memory is remembered and reported once, by text_check. */
#pragma once

#include "runtime/scope.h"

typedef struct {
    Shared shared;
    char *data; /* terminated by a NUL */
    size_t length, capacity;
    bool failed;
} Text;

GrB_Info text_new(Scope *scope, Text **text);
/* Makes room for `extra` more bytes and the NUL. */
bool text_reserve(Text *text, size_t extra);
void text_append(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Appends strings up to a NULL. */
void text_join(Text *text, ...) __attribute__((sentinel));
GrB_Info text_check(const Text *text);

/* The length of a UTF-8 byte-order mark at the start of a string: 3 or 0. */
size_t byte_order_mark(const char *text);

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length);

/* The SplitMix64 finaliser: every input bit affects every output bit. */
static inline uint64_t mix_bits(uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}
