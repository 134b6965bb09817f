#include "io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

enum { STORED_BYTES = 1 << 17, GZIP_ONLY = 16 + MAX_WBITS };

struct Input {
    Shared shared;
    clgb_Input from;
    int descriptor; /* or -1 */
    z_stream stream;
    bool is_gzip, is_in_member, is_padded, is_spent;
    uint64_t fetched;
    uint64_t skipped_from, share_begin, share_end; /* offsets in the file */
    unsigned char stored[STORED_BYTES];
};

static void input_destroy(void *object) {
    Input *input = object;
    if (input->is_gzip) inflateEnd(&input->stream);
    if (input->descriptor >= 0) close(input->descriptor);
    free(input);
}

static GrB_Info read_descriptor(void *state, void *bytes, size_t room, size_t *length) {
    const Input *input = state;
    ssize_t got;
    if (room > input->share_end - input->fetched) room = input->share_end - input->fetched;
    do got = read(input->descriptor, bytes, room);
    while (got < 0 && errno == EINTR);
    if (got < 0) return FAIL(GrB_INVALID_VALUE, "cannot read %s: %s", input->from.name, strerror(errno));
    *length = (size_t)got;
    return GrB_SUCCESS;
}

static GrB_Info open_file(Input *input) {
    const char *path = input->from.name;
    const bool is_standard = strcmp(path, "-") == 0;
    struct stat status;
    input->from = (clgb_Input){is_standard ? "standard input" : path, read_descriptor, input, 0};
    input->descriptor = is_standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (input->descriptor < 0) return FAIL(GrB_INVALID_VALUE, "cannot open %s: %s", input->from.name, strerror(errno));
    if (fstat(input->descriptor, &status) == 0 && S_ISREG(status.st_mode)) input->from.size = (uint64_t)status.st_size;
    return GrB_SUCCESS;
}

/* Reads until so many stored bytes wait, or the file ends. */
static GrB_Info fetch(Input *input, size_t wanted) {
    z_stream *stream = &input->stream;
    if (stream->avail_in == 0) stream->next_in = input->stored;
    while (stream->avail_in < wanted && !input->is_spent) {
        const size_t room = STORED_BYTES - stream->avail_in;
        size_t length = 0;
        TRY(input->from.read(input->from.state, input->stored + stream->avail_in, room, &length));
        if (length > room) return FAIL(GrB_INVALID_VALUE, "%s: the read function overran its room", input->from.name);
        input->is_spent = length == 0;
        stream->avail_in += (uInt)length;
        input->fetched += (uint64_t)length;
    }
    return GrB_SUCCESS;
}

GrB_Info input_open(Scope *scope, clgb_Input *from, Input **result) {
    REQUIRE(from->name, "the path");
    Input *input = scope_new(scope, sizeof *input, input_destroy);
    if (!input) return GrB_OUT_OF_MEMORY;
    input->from = *from;
    input->descriptor = -1;
    input->share_end = UINT64_MAX;
    if (!from->read) TRY(open_file(input));
    *from = input->from;
    *result = input;
    TRY(fetch(input, 2));
    if (input->stream.avail_in < 2 || memcmp(input->stored, "\x1f\x8b", 2) != 0) return GrB_SUCCESS;
    input->is_gzip = inflateInit2(&input->stream, GZIP_ONLY) == Z_OK;
    return input->is_gzip ? GrB_SUCCESS : OUT_OF_HOST_MEMORY();
}

static GrB_Info bad_gzip(const Input *input, const char *how) {
    return FAIL(GrB_INVALID_VALUE, "%s: the gzip data is %s; get the file again", input->from.name, how);
}

/* As gzip does, it allows zeros after the last member. */
static GrB_Info inflate_some(Input *input) {
    z_stream *stream = &input->stream;
    for (; !input->is_in_member && stream->avail_in && !*stream->next_in; stream->avail_in--, stream->next_in++)
        input->is_padded = true;
    if (stream->avail_in == 0 && !input->is_in_member) return GrB_SUCCESS;
    if (input->is_padded) return bad_gzip(input, "damaged");
    const int status = inflate(stream, Z_NO_FLUSH);
    input->is_in_member = status != Z_STREAM_END;
    if (status == Z_STREAM_END) inflateReset(stream);
    if (status == Z_MEM_ERROR) return OUT_OF_HOST_MEMORY();
    return status == Z_OK || status == Z_STREAM_END ? GrB_SUCCESS
                                                    : bad_gzip(input, status == Z_BUF_ERROR ? "cut short" : "damaged");
}

static void copy_some(z_stream *stream) {
    const uInt length = stream->avail_in < stream->avail_out ? stream->avail_in : stream->avail_out;
    memcpy(stream->next_out, stream->next_in, length);
    stream->next_in += length;
    stream->next_out += length;
    stream->avail_in -= length;
    stream->avail_out -= length;
}

GrB_Info input_read(Input *input, char *bytes, size_t room, size_t *length) {
    z_stream *stream = &input->stream;
    stream->next_out = (unsigned char *)bytes;
    stream->avail_out = (uInt)room;
    while (stream->avail_out > 0) {
        TRY(fetch(input, 1));
        if (stream->avail_in == 0 && !input->is_in_member) break;
        if (input->is_gzip)
            TRY(inflate_some(input));
        else
            copy_some(stream);
    }
    *length = room - stream->avail_out;
    return GrB_SUCCESS;
}

/* Passes at most so many line ends, between two offsets, and returns how many it has passed. */
static uint64_t pass_lines(const Input *input, uint64_t *offset, uint64_t end, uint64_t most) {
    char bytes[1 << 14];
    uint64_t count = 0;
    for (ssize_t got;
         count < most && *offset < end && (got = pread(input->descriptor, bytes, sizeof bytes, (off_t)*offset)) > 0;)
        for (ssize_t i = 0; i < got && count < most && *offset < end; i++, ++*offset) count += bytes[i] == '\n';
    return count;
}

static GrB_Info find_boundary(const Input *input, uint64_t start, uint32_t share, uint32_t shares, uint64_t *offset) {
    const uint64_t size = input->from.size;
    const uint64_t length = size > start ? size - start : 0;
    *offset = start + length / shares * share + length % shares * share / shares;
    if (*offset == start) return GrB_SUCCESS;
    --*offset;
    if (pass_lines(input, offset, size, 1) || *offset == size) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "cannot read %s to its end", input->from.name);
}

GrB_Info input_keep_share(Input *input, uint64_t start, uint32_t share, uint32_t shares, bool *is_kept) {
    *is_kept = input->descriptor >= 0 && input->from.size > 0 && !input->is_gzip;
    if (!*is_kept) return GrB_SUCCESS;
    TRY(find_boundary(input, start, share, shares, &input->share_begin));
    TRY(find_boundary(input, start, share + 1, shares, &input->share_end));
    input->skipped_from = start;
    input->fetched = input->share_begin;
    input->stream.avail_in = 0;
    input->is_spent = false;
    if (lseek(input->descriptor, (off_t)input->share_begin, SEEK_SET) >= 0) return GrB_SUCCESS;
    return FAIL(GrB_INVALID_VALUE, "cannot read %s: %s", input->from.name, strerror(errno));
}

uint64_t input_lines_skipped(const Input *input) {
    return pass_lines(input, &(uint64_t){input->skipped_from}, input->share_begin, UINT64_MAX);
}

uint64_t input_position(const Input *input) { return input->fetched - input->stream.avail_in; }
