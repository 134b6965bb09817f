#include "unpacking.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { GZIP_ONLY = 16 + MAX_WBITS };

GrB_Info read_stored(void *state, void *bytes, size_t room, size_t *length) {
    Unpacking *u = state;
    if (u->replayed < u->kept_length) {
        *length = room < u->kept_length - u->replayed ? room : u->kept_length - u->replayed;
        memcpy(bytes, u->kept + u->replayed, *length);
        u->replayed += *length;
        return GrB_SUCCESS;
    }
    ssize_t got;
    do got = read(u->descriptor, bytes, room);
    while (got < 0 && errno == EINTR);
    if (got < 0) return clgb_fail(GrB_INVALID_VALUE, "cannot read %s: %s", u->path, strerror(errno));
    *length = (size_t)got;
    if (!u->keeps || got == 0) return GrB_SUCCESS;
    char *kept = realloc(u->kept, u->kept_length + *length);
    if (!kept) return clgb_fail(GrB_OUT_OF_MEMORY, "out of memory for %s; give it as a file", u->path);
    memcpy((u->kept = kept) + u->kept_length, bytes, *length);
    u->replayed = u->kept_length += *length;
    return GrB_SUCCESS;
}

void rewind_stored(Unpacking *u) {
    archive_read_free(u->filters);
    u->filters = NULL;
    u->replayed = 0;
    if (u->is_regular) lseek(u->descriptor, 0, SEEK_SET);
}

static la_ssize_t refuse(struct archive *reader, const char *problem) {
    archive_set_error(reader, EIO, "%s", problem);
    return ARCHIVE_FATAL;
}

static la_ssize_t feed_stored(struct archive *reader, void *state, const void **bytes) {
    Unpacking *u = state;
    size_t length = 0;
    *bytes = u->stored;
    return read_stored(u, u->stored, CHUNK, &length) == GrB_SUCCESS ? (la_ssize_t)length
                                                                    : refuse(reader, strerror(errno));
}

/* libarchive's own filter for gzip does not check the checksum. */
static la_ssize_t feed_inflated(struct archive *reader, Unpacking *u, const void **bytes) {
    z_stream *gzip = &u->gzip;
    gzip->next_out = u->unpacked;
    for (gzip->avail_out = CHUNK; gzip->avail_out == CHUNK;) {
        if (gzip->avail_in == 0) {
            const la_ssize_t length = feed_stored(reader, u, bytes);
            if (length < 0) return length;
            gzip->next_in = u->stored;
            gzip->avail_in = (uInt)length;
        }
        const bool is_between_members = gzip->total_in == 0;
        if (is_between_members && (gzip->avail_in == 0 || *gzip->next_in == 0)) break; /* tar may pad with zeros */
        int status = inflate(gzip, Z_NO_FLUSH);
        if (status == Z_STREAM_END) status = inflateReset(gzip);
        if (status == Z_BUF_ERROR) return refuse(reader, "the gzip data is cut short");
        if (status != Z_OK) return refuse(reader, status == Z_MEM_ERROR ? "out of memory" : "the gzip data is damaged");
    }
    *bytes = u->unpacked;
    return CHUNK - (la_ssize_t)gzip->avail_out;
}

la_ssize_t feed_unpacked(struct archive *reader, void *state, const void **bytes) {
    Unpacking *u = state;
    if (u->compression == PLAIN) return feed_stored(reader, u, bytes);
    if (u->compression == GZIPPED) return feed_inflated(reader, u, bytes);
    *bytes = u->unpacked;
    if (archive_format(u->filters) == ARCHIVE_FORMAT_EMPTY) return 0;
    const la_ssize_t length = archive_read_data(u->filters, u->unpacked, CHUNK);
    return length < 0 ? refuse(reader, problem_of(u->filters)) : length;
}

static void open_filters(Unpacking *u) {
    struct archive_entry *whole;
    if (!(u->filters = archive_read_new())) quit(EXIT_FAILED, "out of memory for %s", u->path);
    archive_read_support_filter_gzip(u->filters);
    archive_read_support_filter_bzip2(u->filters);
    archive_read_support_filter_xz(u->filters);
    archive_read_support_filter_zstd(u->filters);
    archive_read_support_format_empty(u->filters);
    archive_read_support_format_raw(u->filters);
    if (archive_read_open(u->filters, u, NULL, feed_stored, NULL) < ARCHIVE_WARN ||
        archive_read_next_header(u->filters, &whole) < ARCHIVE_WARN)
        quit(EXIT_FAILED, "cannot read %s: %s", u->path, problem_of(u->filters));
}

void unpacking_open(Unpacking *u, const char *path) {
    const bool is_standard = strcmp(path, "-") == 0;
    struct stat status;
    u->path = is_standard ? "standard input" : path;
    u->descriptor = is_standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (u->descriptor < 0 || fstat(u->descriptor, &status) != 0)
        quit(EXIT_FAILED, "cannot open %s: %s", u->path, strerror(errno));
    u->is_regular = S_ISREG(status.st_mode) && lseek(u->descriptor, 0, SEEK_CUR) == 0;
    u->size = u->is_regular ? (uint64_t)status.st_size : 0;
    u->keeps = !u->is_regular;
    open_filters(u);
    const int filter = archive_filter_code(u->filters, 0);
    const bool is_gzip_alone = filter == ARCHIVE_FILTER_GZIP && archive_filter_count(u->filters) == 2;
    u->compression = filter == ARCHIVE_FILTER_NONE ? PLAIN : is_gzip_alone ? GZIPPED : OTHERWISE_COMPRESSED;
    if (is_gzip_alone && inflateInit2(&u->gzip, GZIP_ONLY) != Z_OK) quit(EXIT_FAILED, "out of memory for %s", u->path);
}

void unpacking_restart(Unpacking *u) {
    rewind_stored(u);
    u->gzip.avail_in = 0;
    if (u->compression == GZIPPED) inflateReset(&u->gzip);
    if (u->compression == OTHERWISE_COMPRESSED) open_filters(u);
}

void unpacking_close(Unpacking *u) {
    archive_read_free(u->filters);
    if (u->compression == GZIPPED) inflateEnd(&u->gzip);
    close(u->descriptor);
    free(u->kept);
}
