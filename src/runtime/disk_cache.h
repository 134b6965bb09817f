/* Built programs on disk. The cache only saves time, so whatever goes wrong here is a miss, never an error. */
#pragma once

#include "runtime/text.h"

enum { USUAL_DISK_CACHE_BYTES = 1 << 30 };

/* The bytes stored under exactly this key, held by the scope; or NULL. */
const unsigned char *disk_cache_load(Scope *scope, const Text *key, size_t *length);
void disk_cache_store(Scope *scope, const Text *key, const unsigned char *bytes, size_t length);

typedef struct {
    const char *path; /* NULL if nothing is locked */
    int descriptor;
} EntryLock;

/* Waits until no other thread or process is making this entry. False if one has been for too long, as a stopped one
 * would. Either way it must be unlocked, within the scope. */
bool disk_cache_lock(Scope *scope, const Text *key, EntryLock *lock);
void disk_cache_unlock(const EntryLock *lock);
