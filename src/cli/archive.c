/* Compressed files and archives, through libarchive. Plain and gzipped text goes to the library as it is, since that
 * checks gzip's checksum, and libarchive does not. */
#include "cli.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 1 << 16, LONGEST_NAME = 4096, MOST_LISTED = 6 };

typedef struct {
    const char *path;
    int descriptor;
    bool is_regular;
    /* A pipe cannot be read again, so its bytes are kept until the choice is made. */
    bool keeps;
    char *kept;
    size_t kept_length, replayed;
    struct archive *archive;
    char chunk[CHUNK], name[2 * LONGEST_NAME];
} Packed;

static GrB_Info read_stored(void *state, void *bytes, size_t room, size_t *length) {
    Packed *p = state;
    if (p->replayed < p->kept_length) {
        *length = room < p->kept_length - p->replayed ? room : p->kept_length - p->replayed;
        memcpy(bytes, p->kept + p->replayed, *length);
        p->replayed += *length;
        return GrB_SUCCESS;
    }
    ssize_t got;
    do got = read(p->descriptor, bytes, room);
    while (got < 0 && errno == EINTR);
    if (got < 0) return clgb_fail(GrB_INVALID_VALUE, "cannot read %s: %s", p->path, strerror(errno));
    *length = (size_t)got;
    if (!p->keeps || got == 0) return GrB_SUCCESS;
    char *kept = realloc(p->kept, p->kept_length + *length);
    if (!kept) return clgb_fail(GrB_OUT_OF_MEMORY, "out of memory for %s; give it as a file", p->path);
    memcpy((p->kept = kept) + p->kept_length, bytes, *length);
    p->replayed = p->kept_length += *length;
    return GrB_SUCCESS;
}

static la_ssize_t feed_archive(struct archive *archive, void *state, const void **bytes) {
    Packed *p = state;
    size_t length = 0;
    *bytes = p->chunk;
    if (read_stored(p, p->chunk, CHUNK, &length) == GrB_SUCCESS) return (la_ssize_t)length;
    archive_set_error(archive, EIO, "%s", strerror(errno));
    return ARCHIVE_FATAL;
}

static const char *problem_of(const Packed *p) {
    const char *problem = archive_error_string(p->archive);
    return problem ? problem : "it is damaged or cut short";
}

static GrB_Info read_unpacked(void *state, void *bytes, size_t room, size_t *length) {
    const Packed *p = state;
    const la_ssize_t got = archive_read_data(p->archive, bytes, room);
    if (got < 0) return clgb_fail(GrB_INVALID_VALUE, "cannot unpack %s: %s", p->path, problem_of(p));
    *length = (size_t)got;
    return GrB_SUCCESS;
}

static void rewind_stored(Packed *p) {
    archive_read_free(p->archive);
    p->archive = NULL;
    p->replayed = 0;
    if (p->is_regular) lseek(p->descriptor, 0, SEEK_SET);
}

static void begin_archive(Packed *p) {
    if (p->archive) rewind_stored(p);
    if (!(p->archive = archive_read_new())) quit(EXIT_FAILED, "out of memory for %s", p->path);
    archive_read_support_filter_gzip(p->archive);
    archive_read_support_filter_bzip2(p->archive);
    archive_read_support_filter_xz(p->archive);
    archive_read_support_filter_zstd(p->archive);
    archive_read_support_format_tar(p->archive);
    archive_read_support_format_zip_streamable(p->archive);
    archive_read_support_format_empty(p->archive);
    archive_read_support_format_raw(p->archive);
    if (archive_read_open(p->archive, p, NULL, feed_archive, NULL) < ARCHIVE_WARN)
        quit(EXIT_FAILED, "cannot read %s: %s", p->path, problem_of(p));
}

/* The next regular file's name, or NULL. */
static const char *next_member(const Packed *p) {
    for (struct archive_entry *entry;;) {
        const int status = archive_read_next_header(p->archive, &entry);
        if (status == ARCHIVE_EOF) return NULL;
        if (status < ARCHIVE_WARN) quit(EXIT_FAILED, "cannot unpack %s: %s", p->path, problem_of(p));
        const char *name = archive_entry_pathname(entry);
        if (!name) name = archive_entry_pathname_utf8(entry);
        if (archive_entry_filetype(entry) == AE_IFREG) return name ? name : "?";
    }
}

static const char *base_of(const char *name) { return strrchr(name, '/') ? strrchr(name, '/') + 1 : name; }

typedef enum { AN_ASIDE, A_FILE, A_GRAPH, THE_ONE } Claim;

/* The Matrix Collection has NAME/NAME.mtx, KONECT out.NAME, and Graphalytics NAME.e. */
static Claim claim_of(const char *name, const char *wanted) {
    static const char *const asides[] = {".*", "README*", "[Rr]eadme*", "LICEN[CS]E*", "*.md", "*.properties"};
    const char *base = base_of(name);
    const size_t stem = strlen(base) - (fnmatch("*.mtx", base, 0) == 0 ? strlen(".mtx") : 0);
    if (wanted) return strcmp(name, wanted) == 0 ? THE_ONE : strcmp(base, wanted) == 0 ? A_GRAPH : AN_ASIDE;
    for (size_t i = 0; i < sizeof asides / sizeof *asides; i++)
        if (fnmatch(asides[i], base, 0) == 0) return AN_ASIDE;
    if (base[stem] && (size_t)(base - name) > stem && strncmp(base - stem - 1, base, stem) == 0) return THE_ONE;
    return fnmatch("out.*", base, 0) == 0 || fnmatch("*.e", base, 0) == 0 ? A_GRAPH : A_FILE;
}

/* Leaves the archive at the member with the strongest claim, and returns its name; or NULL if none has any. */
static const char *choose_member(Packed *p, const char *first, const char *wanted) {
    char listed[MOST_LISTED * 256] = "";
    Claim best = AN_ASIDE;
    size_t rivals = 0;
    for (const char *name = first; name; name = next_member(p)) {
        const Claim claim = claim_of(name, wanted);
        if (claim == THE_ONE) return name;
        if (claim > best) best = claim, rivals = 0, *listed = '\0';
        if (claim == best && rivals++ < MOST_LISTED)
            snprintf(listed + strlen(listed), 256, "%s%.250s", *listed ? ", " : "", name);
    }
    if (best == AN_ASIDE) return NULL;
    if (rivals > 1)
        quit(EXIT_FAILED, "%s holds %s%s; choose one with --member", p->path, listed,
             rivals > MOST_LISTED ? " and more" : "");
    begin_archive(p);
    const char *name;
    do name = next_member(p);
    while (name && claim_of(name, wanted) != best);
    return name;
}

/* Gives no name if the archive has no such member. */
static clgb_Input open_packed(const char *path, const char *member) {
    const bool is_standard = strcmp(path, "-") == 0;
    struct stat status;
    Packed *p = allocate(1, sizeof *p);
    p->path = is_standard ? "standard input" : path;
    p->descriptor = is_standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (p->descriptor < 0 || fstat(p->descriptor, &status) != 0)
        quit(EXIT_FAILED, "cannot open %s: %s", p->path, strerror(errno));
    p->is_regular = S_ISREG(status.st_mode) && lseek(p->descriptor, 0, SEEK_CUR) == 0;
    p->keeps = !p->is_regular;
    snprintf(p->name, sizeof p->name, "%s", p->path);
    clgb_Input input = {p->name, read_unpacked, p, 0};

    begin_archive(p);
    const char *name = next_member(p);
    const int format = archive_format(p->archive);
    const int filter = archive_filter_code(p->archive, 0);
    if (format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY) {
        name = choose_member(p, name, member);
        if (name)
            snprintf(p->name, sizeof p->name, "%s:%s", p->path, name);
        else
            input.name = NULL;
    } else if (member) {
        quit(EXIT_USAGE, "%s is not an archive, so --member means nothing", p->path);
    } else if (filter == ARCHIVE_FILTER_NONE ||
               (filter == ARCHIVE_FILTER_GZIP && archive_filter_count(p->archive) == 2)) {
        rewind_stored(p);
        input = (clgb_Input){p->name, read_stored, p, p->is_regular ? (uint64_t)status.st_size : 0};
    } else if (!name) {
        quit(EXIT_FAILED, "%s is empty", p->path);
    }
    p->keeps = false;
    return input;
}

/* In the same archive, or compressed in the same way. */
static clgb_Input open_vertex_list(const Packed *edges, const char *path) {
    char name[sizeof edges->name];
    const bool is_member = strcmp(edges->name, edges->path) != 0;
    snprintf(name, sizeof name, "%s", edges->name + (is_member ? strlen(edges->path) + 1 : 0));
    char *last = strrchr(name, '.');
    if (is_member && last && strcmp(last, ".e") == 0) {
        if (!edges->is_regular)
            quit(EXIT_FAILED, "%s may hold a list of vertices too, so give it as a file", edges->path);
        last[1] = 'v';
        return open_packed(path, name);
    }
    if (is_member || !last || last < name + 2 || strncmp(last - 2, ".e", 2) != 0) return (clgb_Input){0};
    last[-1] = 'v';
    if (access(name, F_OK) != 0) return (clgb_Input){0};
    const clgb_Input list = open_packed(name, NULL);
    ((Packed *)list.state)->path = ((Packed *)list.state)->name;
    return list;
}

clgb_Input open_input(const char *path, const char *member, clgb_Input *vertex_list) {
    const clgb_Input input = open_packed(path, member);
    if (!input.name) quit(EXIT_FAILED, "%s holds no %s", path, member ? member : "file that could be a graph");
    if (vertex_list) *vertex_list = open_vertex_list(input.state, path);
    return input;
}

void close_input(clgb_Input input) {
    Packed *p = input.state;
    if (!p) return;
    archive_read_free(p->archive);
    close(p->descriptor);
    free(p->kept);
    free(p);
}
