/* An entry is a header, the whole key and the binary. The key rules out a clash of file names, and the checksum
 * keeps a damaged binary from the driver, which may crash on one. */
#include "runtime/disk_cache.h"

#include "runtime/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { MAX_BINARY_BYTES = 256 << 20 };

typedef struct {
    uint64_t key_length, binary_length, checksum;
} Header;

static const char *setting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *entry_path(Scope *scope, const Text *key, bool create_folder) {
    Text *path;
    if (text_new(scope, &path) != GrB_SUCCESS) return NULL;
    if (setting("CLGB_CACHE"))
        text_join(path, setting("CLGB_CACHE"), NULL);
    else if (setting("XDG_CACHE_HOME"))
        text_join(path, setting("XDG_CACHE_HOME"), "/clgraphblas", NULL);
    else if (setting("HOME"))
        text_join(path, setting("HOME"), "/.cache/clgraphblas", NULL);
    if (path->length == 0 || (create_folder && !make_folders(path->data))) return NULL;
    text_printf(path, "/%016" PRIx64 ".program", hash_bytes(0, key->data, key->length));
    return path->failed ? NULL : path->data;
}

static const unsigned char *read_entry(Scope *scope, FILE *file, const Text *key, size_t *length) {
    Header header;
    if (fread(&header, sizeof header, 1, file) != 1) return NULL;
    if (header.key_length != key->length || header.binary_length > MAX_BINARY_BYTES) return NULL;
    const size_t total = key->length + header.binary_length;
    unsigned char *content = scope_array(scope, total, 1);
    if (!content || fread(content, 1, total, file) != total || memcmp(content, key->data, key->length) != 0)
        return NULL;
    *length = header.binary_length;
    return crc32_z(0, content + key->length, *length) == header.checksum ? content + key->length : NULL;
}

const unsigned char *disk_cache_load(Scope *scope, const Text *key, size_t *length) {
    const char *path = entry_path(scope, key, false);
    FILE *file = path ? fopen(path, "rb") : NULL;
    if (!file) return NULL;
    const unsigned char *binary = read_entry(scope, file, key, length);
    fclose(file);
    return binary;
}

static GrB_Info write_entry(Scope *scope, const char *path, const Text *key, const unsigned char *bytes,
                            size_t length) {
    const Header header = {key->length, length, crc32_z(0, bytes, length)};
    Replacement *file;
    TRY(replacement_open(scope, path, &file));
    TRY(replacement_write(file, &header, sizeof header));
    TRY(replacement_write(file, key->data, key->length));
    TRY(replacement_write(file, bytes, length));
    return replacement_commit(file);
}

void disk_cache_store(Scope *scope, const Text *key, const unsigned char *bytes, size_t length) {
    char last_error[ERROR_CAPACITY]; /* a cache that cannot be written is not the user's last failure */
    snprintf(last_error, sizeof last_error, "%s", clgb_last_error());
    const char *path = entry_path(scope, key, true);
    if (path && write_entry(scope, path, key, bytes, length) != GrB_SUCCESS) error_set("%s", last_error);
}
