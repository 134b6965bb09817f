/* A file's bytes, as they are stored or as its compressor was given them. */
#pragma once

#include "cli.h"

#include <archive.h>
#include <zlib.h>

enum { CHUNK = 1 << 16 };

typedef enum { PLAIN, GZIPPED, OTHERWISE_COMPRESSED } Compression;

typedef struct {
    const char *path;
    int descriptor;
    bool is_regular;
    uint64_t size; /* 0 for a pipe */
    /* A pipe cannot be read again, so its bytes are kept until the choice is made. */
    bool keeps;
    char *kept;
    size_t kept_length, replayed;
    Compression compression;
    struct archive *filters;
    z_stream gzip;
    unsigned char stored[CHUNK], unpacked[CHUNK];
} Unpacking;

/* Into zeroed memory. It ends the program if it fails, as does the next. */
void unpacking_open(Unpacking *u, const char *path);
void unpacking_restart(Unpacking *u);
void unpacking_close(Unpacking *u);

/* libarchive's read callback, for an Unpacking. */
la_ssize_t feed_unpacked(struct archive *reader, void *state, const void **bytes);

/* A clgb_Input's read function, for an Unpacking that has been rewound. */
GrB_Info read_stored(void *state, void *bytes, size_t room, size_t *length);
void rewind_stored(Unpacking *u);

static inline const char *problem_of(struct archive *reader) {
    const char *problem = archive_error_string(reader);
    return problem ? problem : "it is damaged or cut short";
}
