/* A device moves memory that lies in an idle core's cache up to ten times more slowly, so long transfers leave none of
 * the pinned memory there. These do that on x86-64; elsewhere they only copy. */
#pragma once

#include <stddef.h>

/* As memcpy. Other threads and devices see the bytes after finish_stores. */
void store_past_caches(char *to, const char *from, size_t length);
void finish_stores(void);

void evict_from_caches(const char *bytes, size_t length);
