#include "runtime/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void text_destroy(void *object) {
    Text *text = object;
    free(text->data);
    free(text);
}

GrB_Info text_new(Scope *scope, Text **text) {
    *text = scope_new(scope, sizeof **text, text_destroy);
    if (!*text || !text_reserve(*text, 500)) return OUT_OF_HOST_MEMORY();
    (*text)->data[0] = '\0';
    return GrB_SUCCESS;
}

bool text_reserve(Text *text, size_t extra) {
    if (text->length + extra < text->capacity) return true;
    const size_t capacity = 2 * (text->length + extra + 1);
    char *data = realloc(text->data, capacity);
    if (!data) {
        text->failed = true;
        return false;
    }
    text->data = data;
    text->capacity = capacity;
    return true;
}

void text_append(Text *text, const char *bytes, size_t length) {
    if (!text_reserve(text, length)) return;
    memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_printf(Text *text, const char *format, ...) {
    for (;;) {
        const size_t room = text->capacity - text->length;
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(text->data + text->length, room, format, arguments);
        va_end(arguments);
        if (length >= 0 && (size_t)length < room) {
            text->length += (size_t)length;
            return;
        }
        if (length < 0 || !text_reserve(text, (size_t)length)) {
            text->failed = true;
            return;
        }
    }
}

void text_join(Text *text, ...) {
    va_list arguments;
    va_start(arguments, text);
    for (const char *part; (part = va_arg(arguments, const char *));) text_append(text, part, strlen(part));
    va_end(arguments);
}

GrB_Info text_check(const Text *text) { return text->failed ? OUT_OF_HOST_MEMORY() : GrB_SUCCESS; }

size_t byte_order_mark(const char *text) { return strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; }

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length) {
    const char *next = bytes;
    uint64_t word;
    for (; length >= sizeof word; length -= sizeof word, next += sizeof word) {
        memcpy(&word, next, sizeof word);
        seed = mix_bits(seed + word);
    }
    word = 0;
    memcpy(&word, next, length);
    return mix_bits(seed + word) + length;
}
