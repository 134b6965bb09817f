/* Finds the graph in an archive or a compressed file, through libarchive. Plain and gzipped text goes to the library as
 * it is. */
#include "unpacking.h"

#include <archive_entry.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_NAME = 4096, MOST_LISTED = 6 };

typedef struct {
    Unpacking file; /* first, so that either kind of clgb_Input has the same state */
    struct archive *archive;
    char name[2 * LONGEST_NAME];
} Packed;

/* A compressor's checksum comes after the archive's last member. */
static la_ssize_t read_to_end(Packed *p) {
    const void *bytes;
    la_ssize_t got = p->file.compression != PLAIN;
    while (got > 0) got = feed_unpacked(p->archive, &p->file, &bytes);
    return got;
}

static GrB_Info read_member(void *state, void *bytes, size_t room, size_t *length) {
    Packed *p = state;
    la_ssize_t got = archive_read_data(p->archive, bytes, room);
    if (got == 0) got = read_to_end(p);
    if (got < 0) return clgb_fail(GrB_INVALID_VALUE, "cannot unpack %s: %s", p->file.path, problem_of(p->archive));
    *length = (size_t)got;
    return GrB_SUCCESS;
}

static void begin_archive(Packed *p) {
    archive_read_free(p->archive);
    unpacking_restart(&p->file);
    if (!(p->archive = archive_read_new())) quit(EXIT_FAILED, "out of memory for %s", p->file.path);
    archive_read_support_format_tar(p->archive);
    archive_read_support_format_zip_streamable(p->archive);
    archive_read_support_format_empty(p->archive);
    archive_read_support_format_raw(p->archive);
    if (archive_read_open(p->archive, &p->file, NULL, feed_unpacked, NULL) < ARCHIVE_WARN)
        quit(EXIT_FAILED, "cannot unpack %s: %s", p->file.path, problem_of(p->archive));
}

/* The next regular file's name, or NULL. */
static const char *next_member(const Packed *p) {
    for (struct archive_entry *entry;;) {
        const int status = archive_read_next_header(p->archive, &entry);
        if (status == ARCHIVE_EOF) return NULL;
        if (status < ARCHIVE_WARN) quit(EXIT_FAILED, "cannot unpack %s: %s", p->file.path, problem_of(p->archive));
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
        quit(EXIT_FAILED, "%s holds %s%s; choose one with --member", p->file.path, listed,
             rivals > MOST_LISTED ? " and more" : "");
    begin_archive(p);
    const char *name;
    do name = next_member(p);
    while (name && claim_of(name, wanted) != best);
    return name;
}

/* Gives no name if the archive has no such member. */
static clgb_Input open_packed(const char *path, const char *member) {
    Packed *p = allocate(1, sizeof *p);
    unpacking_open(&p->file, path);
    snprintf(p->name, sizeof p->name, "%s", p->file.path);
    clgb_Input input = {p->name, read_member, p, 0};

    begin_archive(p);
    const char *name = next_member(p);
    const int format = archive_format(p->archive);
    if (format != ARCHIVE_FORMAT_RAW && format != ARCHIVE_FORMAT_EMPTY) {
        name = choose_member(p, name, member);
        if (name)
            snprintf(p->name, sizeof p->name, "%s:%s", p->file.path, name);
        else
            input.name = NULL;
    } else if (member) {
        quit(EXIT_USAGE, "%s is not an archive, so --member means nothing", p->file.path);
    } else if (p->file.compression != OTHERWISE_COMPRESSED) {
        rewind_stored(&p->file);
        input = (clgb_Input){p->name, read_stored, &p->file, p->file.size};
    } else if (!name) {
        quit(EXIT_FAILED, "%s is empty", p->file.path);
    }
    p->file.keeps = false;
    return input;
}

/* In the same archive, or compressed in the same way. */
static clgb_Input open_vertex_list(const Packed *edges, const char *path) {
    char name[sizeof edges->name];
    const bool is_member = strcmp(edges->name, edges->file.path) != 0;
    snprintf(name, sizeof name, "%s", edges->name + (is_member ? strlen(edges->file.path) + 1 : 0));
    char *last = strrchr(name, '.');
    if (is_member && last && strcmp(last, ".e") == 0) {
        if (!edges->file.is_regular)
            quit(EXIT_FAILED, "%s may hold a list of vertices too, so give it as a file", edges->file.path);
        last[1] = 'v';
        return open_packed(path, name);
    }
    if (is_member || !last || last < name + 2 || strncmp(last - 2, ".e", 2) != 0) return (clgb_Input){0};
    last[-1] = 'v';
    if (access(name, F_OK) != 0) return (clgb_Input){0};
    const clgb_Input list = open_packed(name, NULL);
    ((Packed *)list.state)->file.path = ((Packed *)list.state)->name;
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
    unpacking_close(&p->file);
    free(p);
}
